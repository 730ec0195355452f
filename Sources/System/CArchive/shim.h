#include <archive.h>
#include <archive_entry.h>
#include <locale.h>

#ifdef __APPLE__
#include <xlocale.h>
#define UTF8_LOCALE "en_US.UTF-8"
#else
#define UTF8_LOCALE "C.UTF-8"
#endif

// libarchive gives an entry's name in the thread's locale, and none at all where that can't spell it.
static inline int archive_read_next_header_utf8(struct archive *archive, struct archive_entry **entry) {
  locale_t utf8 = newlocale(LC_CTYPE_MASK, UTF8_LOCALE, (locale_t)0);
  locale_t previous = uselocale(utf8);
  int status = archive_read_next_header(archive, entry);
  uselocale(previous);
  if (utf8) freelocale(utf8);
  return status;
}
