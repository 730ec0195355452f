import MovieSwiftCore
import Platform

/// Every change made to one item, and the values that result. The order in which changes arrive has no effect.
struct Register {
  /// One change to the item, with the batch that brought it.
  struct Version {
    let row: Int
    let batch: String
    let clock: Int
    let change: FieldChange
    /// The fields in which no later change has replaced it.
    var liveFields: [Field]
    /// Whether it has just come from another machine.
    var isIncoming: Bool = false

    var isEdit: Bool { change.origin == .edit }

    subscript(field: Field) -> String? { change.set[field] }
  }

  let item: ItemKey
  /// The versions that have a live field.
  private(set) var live: [Version]
  /// The versions that are wholly replaced. They need to be complete only if `needsPast` is true.
  var past: [Version] = []

  init(of item: ItemKey, live: [Version] = []) {
    self.item = item
    self.live = live
  }

  /// `versions` holds all of the item's versions, live or not.
  init(of item: ItemKey, versions: [Version]) {
    self.init(of: item, live: versions.filter { !$0.liveFields.isEmpty })
    past = versions.filter(\.liveFields.isEmpty)
  }

  /// The digests of the values that have been replaced, here or before a checkpoint or a joining.
  var pastDigests: Set<Int> {
    var digests: Set<Int> = []
    for version in live + past {
      digests.formUnion(version.change.past)
      for field in version.change.fields where !version.liveFields.contains(field) && field != .place {
        digests.insert(field.digest(of: version[field]))
      }
    }
    return digests
  }

  /// Whether a copy or a repair disagrees with another value, so that only the past can tell if it is stale.
  var needsPast: Bool {
    guard live.count > 1 else { return false }
    return live.filter { !$0.isEdit }.contains { version in
      version.liveFields.contains { field in
        field != .holds && heads(of: field).contains { $0[field] != version[field] }
      }
    }
  }

  /// A change replaces the values that its writer had seen, which are those of its batch's parents. Returns the
  /// versions that lost a field.
  mutating func add(_ version: Version, after parents: Set<String>) -> [Version] {
    var replaced: [Version] = []
    for index in live.indices where parents.contains(live[index].batch) {
      let remaining = live[index].liveFields.filter { field in !version.liveFields.contains(field) }
      guard remaining.count < live[index].liveFields.count else { continue }
      live[index].liveFields = remaining
      replaced.append(live[index])
    }
    live.append(version)
    guard !replaced.isEmpty || version.liveFields.isEmpty else { return [] }
    past += live.filter { $0.liveFields.isEmpty }
    live.removeAll { $0.liveFields.isEmpty }
    return replaced
  }

  /// Returns the versions that are live in the field. There are several if machines changed it concurrently.
  func heads(of field: Field) -> [Version] { live.filter { $0.liveFields.contains(field) } }

  /// The item's present values.
  var fields: Fields {
    if live.count == 1, live[0].liveFields.count == live[0].change.fieldCount { return live[0].change.set }
    var fields: Fields = [:]
    for field in live.flatMap(\.liveFields).uniqued() { fields[field] = value(of: field) }
    return fields
  }

  /// Returns the heads that are not stale, the winner first.
  func contenders(for field: Field) -> [Version] {
    let heads = heads(of: field)
    guard heads.contains(where: { $0[field] != heads[0][field] }) else { return heads }
    let fresh = heads.filter { head in !isStale(head, in: field) }.nonEmpty ?? heads
    return fresh.sorted { left, right in
      (rank(of: left, in: field), left.batch, left.row) > (rank(of: right, in: field), right.batch, right.row)
    }
  }

  /// The heads that give the field its value. There are several only for a field whose values are joined.
  func decisiveVersions(for field: Field) -> [Version] {
    let isJoined = field.isProse || [.tags, .untagged, .company, .added].contains(field)
    return isJoined ? contenders(for: field) : Array(contenders(for: field).prefix(1))
  }

  private func value(of field: Field) -> String? {
    let values = contenders(for: field).compactMap { $0[field] }.uniqued()
    if field == .tags, heads(of: field).count > 1 {
      let lost = Set(value(of: .untagged).map(Fields.tags(in:)) ?? [])
      let tags = values.flatMap(Fields.tags(in:)).filter { !lost.contains(Folding.caseless($0)) }
      return tags.uniqued(by: Folding.caseless).nonEmpty?.json.text
    }
    guard values.count > 1 else { return values.first }
    switch field {
    case .note, .description: return values.reduce(String?.none) { text, other in text.merging(other) }
    case .untagged: return Set(values.flatMap(Fields.tags(in:))).sorted().json.text
    case .company: return values.flatMap(Fields.tags(in:)).uniqued(by: Folding.caseless).json.text
    case .added: return values.min()
    default: return values.first
    }
  }

  /// The version with the highest rank wins. Any value beats none, so that an edit outlives a removal.
  private func rank(of version: Version, in field: Field) -> Rank {
    var rank = Rank(hasValue: version[field] != nil, clock: version.clock)
    rank.standing = version.change.origin == .repair ? 0 : 1
    if field == .place {
      // A library that joins later does not upset the order that is there.
      rank.standing = version.change.origin == .copy ? 0 : 1
      if version.change.origin == .copy { rank.clock = -version.clock }
    }
    if field == .value, case .sourceRow = item {
      rank.firmness = (try? version[field]?.decodedJSON(as: SharedRow.self))?.link.firmness ?? 0
    }
    return rank
  }

  /// Whether `head` only copies a value that the user has since replaced, or repeats a repair that they have edited.
  private func isStale(_ head: Version, in field: Field) -> Bool {
    switch head.change.origin {
    case .edit: return false
    case .repair where !heads(of: field).contains(where: \.isEdit): return false
    case .repair, .copy: break
    }
    var seen = pastDigests
    guard seen.contains(field.digest(of: head[field])) else { return false }
    guard field == .exists else { return true }
    // A removal applies only to the values that its author had seen.
    for version in live + past where version[.exists] != nil && !version.liveFields.contains(.exists) {
      seen.formUnion(version.change.set.map { field, value in field.digest(of: value) })
    }
    return head.change.set.allSatisfy { field, value in
      [.place, .caused].contains(field) || seen.contains(field.digest(of: value))
    }
  }
}

private struct Rank: Comparable {
  let hasValue: Bool
  var firmness: Int = 0
  var standing: Int = 0
  var clock: Int

  static func < (left: Rank, right: Rank) -> Bool {
    guard left.hasValue == right.hasValue else { return right.hasValue }
    return (left.firmness, left.standing, left.clock) < (right.firmness, right.standing, right.clock)
  }
}

extension MatchDecision.Basis {
  fileprivate var firmness: Int {
    switch self {
    case .answered: 5
    case .byID: 4
    case .byTitle: 3
    case .usersOwn: 2
    case .unmatched: 1
    case .notAsked: 0
    }
  }
}
