#include <curl/curl.h>
#include <stdbool.h>

// Swift cannot call variadic functions, so each argument type gets its own.
typedef size_t (*curl_receiver)(char *, size_t, size_t, void *);

static inline CURLcode curl_set_number(CURL *handle, CURLoption option, long value) {
  return curl_easy_setopt(handle, option, value);
}

static inline CURLcode curl_set_text(CURL *handle, CURLoption option, const char *value) {
  return curl_easy_setopt(handle, option, value);
}

static inline CURLcode curl_set_pointer(CURL *handle, CURLoption option, void *value) {
  return curl_easy_setopt(handle, option, value);
}

static inline CURLcode curl_set_receiver(CURL *handle, CURLoption option, curl_receiver value) {
  return curl_easy_setopt(handle, option, value);
}

static inline CURLMcode curl_multi_set_number(CURLM *multi, CURLMoption option, long value) {
  return curl_multi_setopt(multi, option, value);
}

// Each time is zero until its stage is over. A transfer that shares a connection has no lookup to time.
static inline bool curl_is_past_lookup(CURL *handle) {
  curl_off_t lookup = 0, pretransfer = 0;
  curl_easy_getinfo(handle, CURLINFO_NAMELOOKUP_TIME_T, &lookup);
  curl_easy_getinfo(handle, CURLINFO_PRETRANSFER_TIME_T, &pretransfer);
  return lookup > 0 || pretransfer > 0;
}

static inline long curl_response_status(CURL *handle) {
  long status = 0;
  curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
  return status;
}

static inline long curl_retry_after(CURL *handle) {
  curl_off_t seconds = 0;
  curl_easy_getinfo(handle, CURLINFO_RETRY_AFTER, &seconds);
  return (long)seconds;
}
