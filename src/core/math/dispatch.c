// Chooses the kernels for this processor.
#include "math/kernels.h"

static const kernel_set *avx2_if_supported(void) {
#ifdef OFS_HAVE_AVX2
    return __builtin_cpu_supports("avx2") ? ofs_kernels_avx2() : NULL;
#else
    return NULL;
#endif
}

const kernel_set *ofs_kernels_for(ofs_vector_path path) {
    switch (path) {
    case OFS_VECTOR_BEST:
        return avx2_if_supported() ? avx2_if_supported() : ofs_kernels_baseline();
    case OFS_VECTOR_SCALAR:
        return ofs_kernels_scalar();
    case OFS_VECTOR_BASELINE:
        return ofs_kernels_baseline();
    case OFS_VECTOR_AVX2:
        return avx2_if_supported();
    }
    return NULL;
}
