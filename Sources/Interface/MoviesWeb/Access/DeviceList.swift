import MovieSwiftCore
import Platform

/// A browser that has paired, or a token that was made for a script.
package struct Device: Codable, Equatable, Sendable {
  /// The raw values are stored, and scripts see them.
  package enum Kind: String, Codable, Sendable {
    case browser, token
    case readOnlyToken = "read-only token"
  }

  package let name: String
  package let kind: Kind
  package let added: CalendarDate
  /// The SHA-256 of its secret. The secret itself is kept nowhere on this machine.
  let digest: String
}

/// An offer to pair. It has a long secret for a link and a short one to type, and using either spends both.
package struct PairingOffer: Sendable {
  package static let minutes: Int = 10

  package let linkCode: String
  /// It is written as in `7KQ2-M9XD`.
  package let typedCode: String
}

/// Who may use the web app. It is pure: time and secrets are given to it.
struct DeviceList: Codable, Equatable, Sendable {
  private struct OpenOffer: Codable, Equatable {
    let digests: [String]
    let made: Date
  }

  private static let mostOffers: Int = 5
  private static let longestName: Int = 60

  private(set) var devices: [Device] = []
  /// Where the server that started last can be reached.
  var address: String?
  private var offers: [OpenOffer] = []

  func device(withSecret secret: String) -> Device? {
    // Comparing digests shows nothing of a secret by how long it takes.
    let digest = Secret.digest(of: secret)
    return devices.first { $0.digest == digest }
  }

  mutating func open(_ offer: PairingOffer, at time: Date) {
    let digests = [offer.linkCode, offer.typedCode].map { Secret.digest(of: Secret.normalized($0)) }
    offers = (offers + [OpenOffer(digests: digests, made: time)]).suffix(Self.mostOffers)
  }

  /// Spends the offer that has this code. Returns false if there is none, or it has lapsed.
  mutating func spend(code: String, by clock: WallClock) -> Bool {
    let digest = Secret.digest(of: Secret.normalized(code))
    let index = offers.firstIndex { offer in
      offer.digests.contains(digest) && clock.isRecent(offer.made, within: TimeInterval(PairingOffer.minutes * 60))
    }
    if let index { offers.remove(at: index) }
    return index != nil
  }

  /// A browser whose name is taken gets a number after it, since its code is spent by now. A token's name is refused.
  mutating func add(_ kind: Device.Kind, named typed: String, secret: String, on day: CalendarDate) throws(Problem)
    -> Device
  {
    let wanted = String(String(typed.unicodeScalars.filter { !$0.isInstruction }.prefix(Self.longestName))).trimmed
    guard !wanted.isEmpty || kind == .browser else {
      throw Problem(.badInput, "A token needs a name.", "Give one, such as radarr.")
    }
    guard index(of: wanted) == nil || kind == .browser else {
      throw Problem(
        .badInput, "There is a device named “\(wanted)” already.",
        "Give another name, or `movies serve revoke` that one.")
    }
    let stem = wanted.nonEmpty ?? "Browser"
    let name = (1...).lazy.map { $0 == 1 ? stem : "\(stem) \($0)" }.first { [self] in index(of: $0) == nil } ?? stem
    let device = Device(name: name, kind: kind, added: day, digest: Secret.digest(of: secret))
    devices.append(device)
    return device
  }

  mutating func revoke(named name: String) throws(Problem) -> Device {
    guard let index = index(of: name) else {
      let guess = Spelling.nearest(to: name, among: devices.map(\.name)).map { "Did you mean “\($0)”?" }
      throw Problem(.notFound, "No device is named “\(name)”.", guess ?? "Run `movies serve devices` to see them.")
    }
    return devices.remove(at: index)
  }

  private func index(of name: String) -> Int? {
    devices.firstIndex { Folding.caseless($0.name) == Folding.caseless(name) }
  }
}

/// Random codes, in an alphabet that has no letter which looks like a digit.
enum Secret {
  /// Each character holds five bits.
  static let typedLength: Int = 8
  static let linkLength: Int = 24
  static let tokenLength: Int = 48
  private static let alphabet: [Character] = Array("0123456789ABCDEFGHJKMNPQRSTVWXYZ")

  /// Swift's own generator is the system's cryptographic one.
  static func random(_ length: Int) -> String {
    String((0..<length).map { _ in alphabet[.random(in: alphabet.indices)] })
  }

  static func digest(of secret: String) -> String { Array(secret.utf8).sha256 }

  /// Reads a code as a person may have typed it.
  static func normalized(_ typed: String) -> String {
    let lookalikes: [Character: Character] = ["O": "0", "I": "1", "L": "1"]
    return String(typed.uppercased().filter { $0.isLetter || $0.isNumber }.map { lookalikes[$0] ?? $0 })
  }
}
