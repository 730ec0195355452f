internal import CGLib

extension [UInt8] {
  /// The SHA-256 digest, in hexadecimal.
  package var sha256: String {
    guard let digest = g_compute_checksum_for_data(G_CHECKSUM_SHA256, self, gsize(count)) else { return "" }
    defer { g_free(digest) }
    return String(cString: digest)
  }
}
