gtelight_test(simplify LINK test_bakery tools_simplify)
