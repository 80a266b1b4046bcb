# The functions of buffers.py, on numpy's C interface.

cimport numpy
from libc.math cimport sqrt
from libc.stdint cimport int16_t, int64_t, uint8_t, uint32_t


cdef inline prepare():
    numpy.import_array()


cdef inline void* _view(numpy.ndarray array, int dtype) except NULL:
    if not (numpy.PyArray_EquivTypenums(numpy.PyArray_TYPE(array), dtype) and numpy.PyArray_ISCARRAY_RO(array)):
        raise TypeError("The array cannot be viewed as numbers of this type.")
    return numpy.PyArray_DATA(array)


cdef inline object _new(Py_ssize_t size, int dtype):
    cdef numpy.npy_intp length = size
    return numpy.PyArray_ZEROS(1, &length, dtype, 0)


cdef inline object _as(object array, int dtype):
    return numpy.PyArray_FROM_OTF(array, dtype, numpy.NPY_ARRAY_IN_ARRAY | numpy.NPY_ARRAY_FORCECAST)


cdef inline object new_table(Py_ssize_t rows, Py_ssize_t columns):
    cdef numpy.npy_intp[2] shape = [rows, columns]
    return numpy.PyArray_ZEROS(2, shape, numpy.NPY_FLOAT64, 0)


cdef inline double square_root(double number) noexcept:
    return sqrt(number)


cdef inline Py_ssize_t width_of(numpy.ndarray array) noexcept:
    return array.shape[array.ndim - 1] if array.ndim else 1


cdef inline double* floats(array) except NULL:
    return <double*>_view(array, numpy.NPY_FLOAT64)


cdef inline object new_floats(Py_ssize_t size):
    return _new(size, numpy.NPY_FLOAT64)


cdef inline float* singles(array) except NULL:
    return <float*>_view(array, numpy.NPY_FLOAT32)


cdef inline object new_singles(Py_ssize_t size):
    return _new(size, numpy.NPY_FLOAT32)


cdef inline object as_singles(array):
    return _as(array, numpy.NPY_FLOAT32)


cdef inline int64_t* ints(array) except NULL:
    return <int64_t*>_view(array, numpy.NPY_INT64)


cdef inline object new_ints(Py_ssize_t size):
    return _new(size, numpy.NPY_INT64)


cdef inline object as_ints(array):
    return _as(array, numpy.NPY_INT64)


cdef inline int16_t* shorts(array) except NULL:
    return <int16_t*>_view(array, numpy.NPY_INT16)


cdef inline uint8_t* kinds(array) except NULL:
    return <uint8_t*>_view(array, numpy.NPY_UINT8)


cdef inline object new_kinds(Py_ssize_t size):
    return _new(size, numpy.NPY_UINT8)


cdef inline uint32_t* hashes(array) except NULL:
    return <uint32_t*>_view(array, numpy.NPY_UINT32)


cdef inline object new_hashes(Py_ssize_t size):
    return _new(size, numpy.NPY_UINT32)


cdef inline object as_hashes(array):
    return _as(array, numpy.NPY_UINT32)


cdef inline uint8_t* flags(array) except NULL:
    return <uint8_t*>_view(array, numpy.NPY_BOOL)


cdef inline object new_flags(Py_ssize_t size):
    return _new(size, numpy.NPY_BOOL)
