#include "pixel/target.h"

static GLuint attach_buffer(GLenum attachment, GLenum format, int width, int height, int samples) {
    GLuint buffer;
    glGenRenderbuffers(1, &buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer);
    return buffer;
}

pixel_target pixel_target_create(int width, int height, int samples) {
    pixel_target made;
    glGenFramebuffers(1, &made.framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, made.framebuffer);
    made.color = attach_buffer(GL_COLOR_ATTACHMENT0, GL_RGBA8, width, height, samples);
    made.depth = attach_buffer(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, width, height, samples);
    return made;
}

void pixel_target_free(const pixel_target *target) {
    glDeleteFramebuffers(1, &target->framebuffer);
    glDeleteRenderbuffers(1, &target->color);
    glDeleteRenderbuffers(1, &target->depth);
}
