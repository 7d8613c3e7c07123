// Direct calls of OpenGL. Those that only draw are accepted. Those that would have to answer are not.
#include "nodes.h"

static int accept_call(method_call *call) {
    (void)call;
    return 0;
}

#define ACCEPTED(names) ROW(names, "*", accept_call, OFS_LUA_SEEN, FORM_FUNCTION, 0, NULL)

static const cc_class gl_class = {.name = "gl"};

static const method gl_functions[] = {
    ACCEPTED("_attachShader _bindAttribLocation _bindBuffer _bindFramebuffer _bindRenderbuffer _bindTexture "
             "_compileShader _deleteBuffer _deleteFramebuffer _deleteProgram _deleteRenderbuffer _deleteShader "
             "_deleteTexture _linkProgram _shaderSource _texImage2D _texSubImage2D _useProgram _validateProgram "
             "activeTexture blendColor blendEquation blendEquationSeparate blendFunc blendFuncSeparate bufferData "
             "bufferSubData clear clearColor clearDepthf clearStencil colorMask compressedTexImage2D "
             "compressedTexSubImage2D copyTexImage2D copyTexSubImage2D cullFace depthFunc depthMask depthRangef "
             "detachShader disable disableVertexAttribArray drawArrays drawElements enable enableVertexAttribArray "
             "finish flush framebufferRenderbuffer framebufferTexture2D frontFace generateMipmap "
             "glEnableVertexAttribs hint lineWidth pixelStorei polygonOffset releaseShaderCompiler "
             "renderbufferStorage sampleCoverage scissor stencilFunc stencilFuncSeparate stencilMask "
             "stencilMaskSeparate stencilOp stencilOpSeparate texParameterf texParameteri uniform1f uniform1fv "
             "uniform1i uniform1iv uniform2f uniform2fv uniform2i uniform2iv uniform3f uniform3fv uniform3i "
             "uniform3iv uniform4f uniform4fv uniform4i uniform4iv uniformMatrix2fv uniformMatrix3fv "
             "uniformMatrix4fv vertexAttrib1f vertexAttrib1fv vertexAttrib2f vertexAttrib2fv vertexAttrib3f "
             "vertexAttrib3fv vertexAttrib4f vertexAttrib4fv vertexAttribPointer viewport"),
    UNSUPPORTED("_createBuffer _createFramebuffer _createProgram _createRenderbuffer _createShader _createTexture "
                "_getActiveAttrib _getActiveUniform _getAttachedShaders _getAttribLocation _getProgramInfoLog "
                "_getProgramParameter _getShaderInfoLog _getShaderParameter _getShaderSource _getUniform "
                "_getUniformLocation checkFramebufferStatus getError getSupportedExtensions getTexParameter "
                "isBuffer isEnabled isFramebuffer isProgram isRenderbuffer isShader isTexture readPixels"),
    END_OF_METHODS,
};

static const cc_class primitives_class = {.name = "cc.DrawPrimitives"};

static const method primitive_functions[] = {
    ACCEPTED("drawPoint drawPoints drawLine drawRect drawSolidRect drawPoly drawSolidPoly drawCircle drawSolidCircle "
             "drawQuadBezier drawCubicBezier drawCatmullRom drawCardinalSpline drawColor4B drawColor4F setPointSize"),
    END_OF_METHODS,
};

static const method matrix_functions[] = {
    ACCEPTED("kmGLPushMatrix kmGLPopMatrix kmGLLoadMatrix kmGLTranslatef"),
    END_OF_METHODS,
};

const class_binding ofs_lua_opengl[] = {
    {&gl_class, gl_functions},
    {&primitives_class, primitive_functions},
    {&ofs_lua_globals, matrix_functions},
    END_OF_CLASSES,
};
