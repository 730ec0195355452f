#include <ifaddrs.h>
#include <microhttpd.h>

// Swift's names for the library's constants differ between its versions, so they get names of their own.
static const enum MHD_Result mhd_yes = MHD_YES, mhd_no = MHD_NO;
static const enum MHD_ValueKind mhd_headers = MHD_HEADER_KIND, mhd_cookies = MHD_COOKIE_KIND;
static const enum MHD_ValueKind mhd_query = MHD_GET_ARGUMENT_KIND;
static const enum MHD_ConnectionNotificationCode mhd_opened = MHD_CONNECTION_NOTIFY_STARTED;
static const enum MHD_ResponseMemoryMode mhd_copy = MHD_RESPMEM_MUST_COPY;

// Swift cannot call variadic functions, so each call gets a function of its own.

// Each connection has a thread, so that a slow answer holds up no other.
static inline struct MHD_Daemon *mhd_start(int socket, MHD_AccessHandlerCallback answer,
                                           MHD_RequestCompletedCallback completed,
                                           MHD_NotifyConnectionCallback notify, void *context, unsigned connections,
                                           unsigned idle_seconds, size_t header_bytes) {
  unsigned flags = MHD_USE_THREAD_PER_CONNECTION | MHD_USE_INTERNAL_POLLING_THREAD | MHD_USE_POLL | MHD_USE_ITC;
  return MHD_start_daemon(flags, 0, NULL, NULL, answer, context, MHD_OPTION_LISTEN_SOCKET, socket,
                          MHD_OPTION_NOTIFY_COMPLETED, completed, context, MHD_OPTION_NOTIFY_CONNECTION, notify,
                          context, MHD_OPTION_CONNECTION_LIMIT, connections, MHD_OPTION_CONNECTION_TIMEOUT,
                          idle_seconds, MHD_OPTION_CONNECTION_MEMORY_LIMIT, header_bytes, MHD_OPTION_END);
}

static inline int mhd_socket_of(struct MHD_Connection *connection) {
  const union MHD_ConnectionInfo *info = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD);
  return info ? info->connect_fd : -1;
}

static inline const struct sockaddr *mhd_peer_of(struct MHD_Connection *connection) {
  const union MHD_ConnectionInfo *info = MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS);
  return info ? info->client_addr : NULL;
}
