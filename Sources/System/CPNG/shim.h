#include <png.h>

// Swift cannot read a macro that is made of other macros.
static const png_uint_32 png_format_rgba = PNG_FORMAT_RGBA;
