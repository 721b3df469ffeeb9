gtelight_test(shading)
