#include <zlib.h>

// inflateInit2 is a macro. 16 more window bits ask for the gzip wrapper.
static inline int zlib_start_gunzip(z_stream *stream) { return inflateInit2(stream, 16 + MAX_WBITS); }
