import MovieSwiftCore
import Platform

/// What a library remembers of its shared folder, besides the batches.
struct Membership: Codable {
  private enum CodingKeys: String, CodingKey {
    case path, conflicts, needsCheckpoint, waiting
    case lastReceived = "lastNews"
  }

  private static let name: String = "membership"
  private static let keptConflicts: Int = 50

  /// The folder's path. It is nil before the library joins and after it leaves.
  var path: String?
  /// When another machine's changes were last taken in.
  var lastReceived: Date?
  /// The latest conflicts, oldest first. They are kept because an automatic sync has nowhere else to report them.
  var conflicts: [Conflict] = []
  /// True from joining a folder that has none of the library's batches until that folder has a checkpoint.
  var needsCheckpoint: Bool?
  /// The oldest file that could not be taken in, and since when it has been waiting.
  var waiting: Waiting?

  struct Waiting: Codable, Equatable {
    let batch: String
    let since: Date
  }
}

extension Membership {
  init(of library: Library) throws { self = try library.machineValues.value(named: Self.name) ?? Membership() }

  /// Edits the stored membership. Call it inside a transaction.
  static func change(in library: Library, _ change: (inout Membership) -> Void) throws {
    var membership = try Membership(of: library)
    change(&membership)
    try library.machineValues.set(membership, named: name)
  }

  mutating func note(_ merge: IncomingMerge, at time: Date) {
    if !merge.change.patch.isEmpty { lastReceived = time }
    conflicts = (conflicts + merge.conflicts).suffix(Self.keptConflicts)
  }
}
