import MovieSwiftCore
import Platform

extension Patch {
  private struct EntryKey: Hashable {
    let list: ListID
    let film: MovieID
  }

  /// The patch's changes, counted in words such as "3 viewings added".
  package var tallies: [String] {
    let builtIn = { (list: BuiltInList) in splices.filter { $0.list == .builtIn(list) } }
    let custom = splices.filter { if case .custom = $0.list { true } else { false } }
    let tallies = [
      tally("viewing") { $0.records.values.flatMap(\.viewings).keyed(by: \.id) },
      tally("rating") { $0.records.compactMapValues(\.rating) },
      tally("note") { $0.records.compactMapValues(\.note) },
      Self.tally("seen film", in: builtIn(.seen)),
      Self.tally("wishlist film", in: builtIn(.wishlist)),
      Self.tally("like", in: builtIn(.liked)),
      tally("copy") { $0.copies },
      tally("list") { $0.customLists.mapValues(\.name) },
      Self.tally("listed film", in: custom),
    ]
    return tallies.joined() + exportedKindTallies
  }

  private func tally<Key, Value: Equatable>(_ noun: String, _ items: (MoviesState) -> [Key: Value]) -> [String] {
    Self.tally(noun, from: items(before), to: items(after))
  }

  /// Counts the changes to list entries. An entry counts as changed if its note has changed.
  private static func tally(_ noun: String, in splices: [ListSplice]) -> [String] {
    var old: [EntryKey: String] = [:]
    var new: [EntryKey: String] = [:]
    for splice in splices {
      for entry in splice.removed { old[EntryKey(list: splice.list, film: entry.movie)] = entry.note ?? "" }
      for entry in splice.inserted { new[EntryKey(list: splice.list, film: entry.movie)] = entry.note ?? "" }
    }
    return tally(noun, from: old, to: new)
  }

  private static func tally<Key, Value: Equatable>(_ noun: String, from old: [Key: Value], to new: [Key: Value])
    -> [String]
  {
    let counts: KeyValuePairs<String, Int> = [
      "added": new.keys.count { old[$0] == nil },
      "changed": old.count { key, value in new[key].map { $0 != value } ?? false },
      "removed": old.keys.count { new[$0] == nil },
    ]
    return counts.filter { $0.value > 0 }.map { verb, count in
      "\(count.counted(noun, plural: noun == "copy" ? "copies" : nil)) \(verb)"
    }
  }
}
