-- The global functions for matrices and lines. The values are the real engine's.

local function near_all(got, wanted)
    for key, value in pairs(wanted) do check.near(got[key], value) end
end

local axis = {x = 1, y = 2, z = 3}

case("matrices are made, multiplied and inverted", function()
    near_all(mat4_createRotation(axis, 0.5),
        {0.88633, 0.40188, -0.23003, 0, -0.36691, 0.91256, 0.1806, 0, 0.2825, -0.075667, 0.95628, 0, 0, 0, 0, 1})
    near_all(mat4_createRotation({x = 0.1, y = 0.2, z = 0.3, w = 0.9}),
        {0.74, 0.58, -0.3, 0, -0.5, 0.8, 0.3, 0, 0.42, -0.06, 0.9, 0, 0, 0, 0, 1})
    near_all(mat4_createRotationZ(mat4_createTranslation(1, 2, 3), 0.5),
        {0.87758, 0.47943, 0, 0, -0.47943, 0.87758, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1})
    local matrix = {2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1}
    near_all(mat4_multiply(matrix, mat4_getInversed(matrix)), mat4_setIdentity(matrix))
end)

case("a matrix moves a vector", function()
    local shift = mat4_createTranslation(axis)
    check.equal(mat4_transformVector(shift, {x = 1, y = 1, z = 1, w = 2}), {x = 3, y = 5, z = 7, w = 2})
    check.equal(mat4_transformVector(shift, 1, 1, 1, 1), {x = 2, y = 3, z = 4})
end)

case("a matrix comes apart into the parts that are asked for", function()
    local matrix = mat4_multiply({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1},
        mat4_multiply(mat4_createRotation(axis, 0.5), {2, 0, 0, 0, 0, 3, 0, 0, 0, 0, -4, 0, 0, 0, 0, 1}))
    local parts = mat4_decompose(matrix, {}, {}, {})
    near_all(parts.scale, {x = 2, y = 3, z = -4})
    near_all(parts.rotation, {x = 0.066122, y = 0.13224, z = 0.19836, w = 0.96891})
    check.equal(mat4_decompose(matrix, nil, nil, {}), {translation = axis})
end)

case("lines cross unless they are parallel", function()
    local from, to = {x = 0, y = 0}, {x = 4, y = 4}
    local crosses, s, t = vec2_isLineIntersect(from, to, {x = 0, y = 3}, {x = 3, y = 1})
    check.equal(crosses, true)
    near_all({s, t}, {0.45, 0.6})
    check.equal({vec2_isLineIntersect(from, to, {x = 1, y = 0}, {x = 5, y = 4})}, {false, 0, 0})
    check.equal(vec3_cross(axis, {x = 4, y = 5, z = 7}), {x = -1, y = 5, z = -3})
end)

case("OpenGL accepts drawing, and refuses questions", function()
    gl.LINES = 1
    check.equal(gl.LINES, 1)
    check.equal({gl.lineWidth(2)}, {})
    check.fails("not supported", gl.readPixels, 0, 0, 1, 1)
end)
