import CMicroHTTPD
import Platform

/// A TCP socket that is bound and listening. The server that is given it closes it.
package struct ListeningSocket: Sendable {
  package struct Failure: Error {
    /// The system's error number, or nil if the host has no address.
    package let code: Int32?

    package var reason: String { code.map { String(cString: strerror($0)) } ?? "no address has that name" }
  }

  let descriptor: Int32
  /// The numeric address that it is bound to.
  package let host: String
  package let port: Int

  /// Port 0 takes any that is free.
  package init(host: String, port: Int) throws(Failure) {
    var hints = addrinfo()
    hints.ai_socktype = System.streamSocket
    var found: UnsafeMutablePointer<addrinfo>?
    // Browsers try both addresses of localhost, but a printed link must lead to the one that is bound.
    guard getaddrinfo(host == "localhost" ? "127.0.0.1" : host, String(port), &hints, &found) == 0, let first = found
    else { throw Failure(code: nil) }
    defer { freeaddrinfo(first) }

    let descriptor = socket(first.pointee.ai_family, System.streamSocket, 0)
    var yes: Int32 = 1
    guard descriptor >= 0, fcntl(descriptor, F_SETFD, FD_CLOEXEC) == 0,
      setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &yes, socklen_t(MemoryLayout<Int32>.size)) == 0,
      bind(descriptor, first.pointee.ai_addr, first.pointee.ai_addrlen) == 0, listen(descriptor, SOMAXCONN) == 0
    else {
      let failure = Failure(code: errno)
      close(descriptor)
      throw failure
    }
    var length = first.pointee.ai_addrlen
    getsockname(descriptor, first.pointee.ai_addr, &length)
    let bound = NetworkAddress.parts(of: first.pointee.ai_addr)
    self.descriptor = descriptor
    self.host = bound?.host ?? host
    self.port = bound?.port ?? port
  }
}

/// Numeric addresses, as text.
package enum NetworkAddress {
  /// This machine's IPv4 addresses, in the system's order, without the loopback ones.
  package static var ofThisMachine: [String] {
    var list: UnsafeMutablePointer<ifaddrs>?
    guard getifaddrs(&list) == 0, let first = list else { return [] }
    defer { freeifaddrs(first) }
    let running = sequence(first: first, next: \.pointee.ifa_next).filter {
      $0.pointee.ifa_flags & UInt32(IFF_RUNNING) != 0
    }
    return running.compactMap { parts(of: $0.pointee.ifa_addr)?.host }.filter {
      octets(of: $0) != nil && !isLoopback($0)
    }
  }

  package static var hostName: String {
    var name = [CChar](repeating: 0, count: 256)
    gethostname(&name, name.count - 1)
    return text(of: name)
  }

  package static func isNumeric(_ host: String) -> Bool {
    var address = in6_addr()
    return octets(of: host) != nil || inet_pton(AF_INET6, host, &address) == 1
  }

  package static func isLoopback(_ host: String) -> Bool { host == "::1" || octets(of: host)?[0] == 127 }

  /// Whether it is an IPv4 address that the internet does not route: a home network's, a tailnet's or loopback.
  package static func isPrivate(_ host: String) -> Bool {
    guard let octets = octets(of: host) else { return false }
    return switch (octets[0], octets[1]) {
    case (10, _), (127, _), (172, 16...31), (192, 168), (169, 254), (100, 64...127): true
    default: false
    }
  }

  static func parts(of address: UnsafePointer<sockaddr>?) -> (host: String, port: Int)? {
    guard let address, [AF_INET, AF_INET6].contains(Int32(address.pointee.sa_family)) else { return nil }
    let length =
      Int32(address.pointee.sa_family) == AF_INET ? MemoryLayout<sockaddr_in>.size : MemoryLayout<sockaddr_in6>.size
    var (host, port) = ([CChar](repeating: 0, count: 64), [CChar](repeating: 0, count: 8))
    guard getnameinfo(address, socklen_t(length), &host, 64, &port, 8, NI_NUMERICHOST | NI_NUMERICSERV) == 0 else {
      return nil
    }
    return (text(of: host), text(of: port).digits ?? 0)
  }

  private static func octets(of host: String) -> [UInt8]? {
    var address = in_addr()
    return inet_pton(AF_INET, host, &address) == 1 ? withUnsafeBytes(of: address, Array.init) : nil
  }

  private static func text(of characters: [CChar]) -> String {
    String(decoding: characters.prefix { $0 != 0 }.map(UInt8.init(bitPattern:)), as: UTF8.self)
  }
}
