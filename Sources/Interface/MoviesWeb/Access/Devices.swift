import MovieSwiftCore
import MoviesServices
import Platform

/// Keeps the `DeviceList` in a file beside the settings, so that it reaches no backup, snapshot or shared folder. The
/// server reads the file for every request, so what another process changes counts at once.
package struct Devices: Sendable {
  private let file: ConfigFile
  private let clock: WallClock

  package init(of services: Services) {
    file = services.locations.devices(ofLibrary: services.library.path)
    clock = services.clock
  }

  /// Browsers send a cookie to every port of a host, so each library's has its own name.
  var cookieName: String { "movies-" + String((file.path ?? "").utf8.stableHash % 0x100_0000, radix: 16) }

  package func all() throws -> [Device] { try list().devices }

  func device(withSecret secret: String) throws -> Device? { try list().device(withSecret: secret) }

  package func offerPairing() throws -> PairingOffer {
    let half = Secret.typedLength / 2
    let offer = PairingOffer(
      linkCode: Secret.random(Secret.linkLength), typedCode: Secret.random(half) + "-" + Secret.random(half))
    try change { list in list.open(offer, at: clock.now()) }
    return offer
  }

  /// Returns the new browser's secret, or nil if the code is no good.
  func pair(code: String, name: String) throws -> String? {
    try change { list in
      guard list.spend(code: code, by: clock) else { return nil }
      let secret = Secret.random(Secret.tokenLength)
      _ = try list.add(.browser, named: name, secret: secret, on: clock.today)
      return secret
    }
  }

  package func makeToken(named name: String, readOnly: Bool) throws -> (device: Device, secret: String) {
    let secret = Secret.random(Secret.tokenLength)
    return (
      try change { try $0.add(readOnly ? .readOnlyToken : .token, named: name, secret: secret, on: clock.today) },
      secret
    )
  }

  package func revoke(named name: String) throws -> Device { try change { try $0.revoke(named: name) } }

  /// Says that a server is running at this address, until the returned descriptor is closed or the process ends.
  func announceServer(at address: String) throws -> Int32 {
    try change { list in list.address = address }
    return try lock("running", as: LOCK_SH)
  }

  /// Returns nil if no server is running for the library.
  package func runningServer() throws -> String? {
    guard let address = try list().address else { return nil }
    do {
      close(try lock("running", as: LOCK_EX | LOCK_NB))
      return nil
    } catch let error as FileError where error.code == EWOULDBLOCK {
      return address
    }
  }

  private func list() throws -> DeviceList {
    guard let text = try file.read() else { return DeviceList() }
    guard let list = try? text.decodedJSON(as: DeviceList.self) else {
      throw Problem(.failed, "\(file.path ?? "") is damaged.", "Delete it, and pair your devices again.")
    }
    return list
  }

  private func change<Value>(_ body: (inout DeviceList) throws -> Value) throws -> Value {
    let held = try lock("writing", as: LOCK_EX)
    defer { close(held) }
    let old = try list()
    var new = old
    let value = try body(&new)
    if new != old { try file.write(String(json: new) + "\n") }
    return value
  }

  private func lock(_ name: String, as operation: Int32) throws -> Int32 {
    guard let path = file.path.map({ "\($0).\(name)" }) else { throw Problem.noHome("XDG_CONFIG_HOME") }
    try Files.makeFolder(Files.folder(of: path))
    let descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0o600)
    guard descriptor >= 0, flock(descriptor, operation) == 0 else {
      let error = FileError(path: path)
      close(descriptor)
      throw error
    }
    return descriptor
  }
}
