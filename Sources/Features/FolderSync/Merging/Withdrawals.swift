import MovieSwiftCore
import Platform

/// Declines what another machine has withdrawn, where this one has the same on its own account: the file is on this
/// machine's disks too, or the export was imported here too.
struct Withdrawals {
  /// The items whose withdrawal is declined, as they were before the incoming changes.
  private var before: [(item: ItemKey, fields: Fields)] = []
  private let importsHere: Set<String>
  private let library: Library

  /// Call this before the change log receives the files.
  init(among files: [Batch], in changeLog: ChangeLog, of library: Library) throws {
    self.library = library
    importsHere = try library.outbox.importsHere()
    let declined = try files.flatMap { file in try file.changes.filter(isDeclined) }
    before = try declined.map(\.item).uniqued().map { item in (item, try changeLog.fields(of: item)) }
  }

  /// Returns the changes that put the items back on every machine. Call it after the change log has the files.
  func reversals(in changeLog: ChangeLog) throws -> [FieldChange] {
    try before.compactMap { item, old in
      // A field that was changed again after its withdrawal keeps that later value.
      let withdrawn = try changeLog.register(of: item).live.filter { try isDeclined($0.change) }.flatMap(\.liveFields)
      let now = try changeLog.fields(of: item)
      let fields = withdrawn.uniqued().filter { field in now[field] != old[field] }
      guard !fields.isEmpty, !old.isEmpty else { return nil }
      return FieldChange(
        item: item, set: old.filter { fields.contains($0.key) }, cleared: fields.filter { old[$0] == nil })
    }
  }

  private func isDeclined(_ change: FieldChange) throws -> Bool {
    switch change.withdrawal {
    case nil: false
    case .imports(let fingerprints): !importsHere.isDisjoint(with: fingerprints)
    case .scan: try isOnThisMachine(change.item)
    }
  }

  private func isOnThisMachine(_ item: ItemKey) throws -> Bool {
    switch item {
    case .copy(let uid): return try library.copy(withHiddenID: uid).flatMap { try library.files(ofCopy: $0.id) } != nil
    case .sourceRow(let key):
      return try key.removingPrefix(RowKey.scanned(copy: "")).map { try isOnThisMachine(.copy($0)) } ?? false
    case .film(let key):
      return try library.identities.film(for: key).map(library.copies(of:))?.contains { $0.files != nil } ?? false
    default: return false
    }
  }
}
