import MovieSwiftCore
import Platform

/// How this machine's last readings of a source went.
package struct SourceStatus: Codable, Equatable, Sendable {
  /// The answers of a reading that left nothing undone. While they stay the same, there is nothing to merge.
  struct Checkpoint: Codable, Equatable, Sendable {
    let exchanges: [Exchange]
    /// A digest of how the source is set up.
    let setup: UInt64
    /// A digest of what the library had from its sources afterwards, which an undo or a restore changes.
    var library: UInt64
  }

  /// When the source was last read whole.
  package internal(set) var lastRead: Date?
  /// Why the last try failed, or nil if it did not.
  package internal(set) var error: String?
  var checkpoint: Checkpoint?
}

extension FollowedSource {
  var statusName: String { "source|\(kind.rawValue)|\(account)" }
  /// The drifts can be many, so they are stored apart from the status, which every sync reads and writes.
  var driftsName: String { "source drifts|\(kind.rawValue)|\(account)" }

  var setupDigest: UInt64 {
    let flags = (try? String(json: fileFlags)) ?? ""
    return [About.version, address, access?.userID ?? "", String(keepsCopies), flags].joined(separator: "|").utf8
      .stableHash
  }
}

extension Library {
  package func status(of source: FollowedSource) throws -> SourceStatus {
    try machineValues.value(named: source.statusName) ?? SourceStatus()
  }

  func digestOfSources() throws -> UInt64 {
    try importSources().sorted(on: \.key).flatMap { id, source in [id] + source.fingerprints }.joined().utf8.stableHash
  }

  func memory(of source: FollowedSource) throws -> ServerChanges.Memory {
    try read {
      var state = MoviesState()
      let known = try importSources().filter { $1.service == source.kind.rawValue && $1.account == source.account }
      if let id = known.keys.min() { try loadRows(ofSource: id, into: &state) }
      return ServerChanges.Memory(
        decisions: state.matchDecisions, provenance: state.provenance,
        drifts: try machineValues.value(named: source.driftsName) ?? [:], hasBeenRead: !known.isEmpty)
    }
  }
}
