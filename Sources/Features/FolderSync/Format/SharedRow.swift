import MovieSwiftCore
import Platform

/// A source's row as it travels: its match decision and its provenance, with hidden ids in the place of one machine's
/// numbers. The names of its properties are in the folder's files.
struct SharedRow: Codable, Sendable {
  private struct SharedConflict: Codable, Sendable {
    var dispute: KeptConflict
    let viewing: String?
  }

  private let source: String
  private let clue: FilmClue
  private let film: FilmKey
  let link: MatchDecision.Basis
  private let former: FilmKey?
  private let doubt: MatchDoubt?
  private let facts: [Trace]
  /// The hidden id of the viewing of each trace in `facts`.
  private let viewings: [String?]
  private let copies: [CopyClaim]?
  private let disputes: [SharedConflict]?
  private let plays: PlayCount?

  init?(_ decision: MatchDecision, _ provenance: Provenance, namedBy identities: any HiddenIDLookup) throws {
    guard let film = try identities.key(of: decision.film) else { return nil }
    self.film = film
    source = decision.source
    clue = decision.clue
    link = decision.basis
    doubt = decision.doubt
    plays = provenance.playCount
    former = try decision.formerID.flatMap(identities.key(of:))

    let hiddenID = { (trace: Trace) in try trace.viewingID.flatMap(identities.hiddenID(of:)) }
    let traces = provenance.traces.filter { $0.lastSeen.copy == nil }
    facts = traces.map { $0.numbered(nil) }
    viewings = try traces.map(hiddenID)
    copies = provenance.traces.compactMap(\.lastSeen.copy).nonEmpty
    disputes = try provenance.conflicts.map { conflict in
      SharedConflict(
        dispute: KeptConflict(conflict.matter, over: conflict.trace.numbered(nil)),
        viewing: try hiddenID(conflict.trace))
    }.nonEmpty
  }

  func row(numberedBy localIDs: LocalIDMap) throws -> (decision: MatchDecision, provenance: Provenance) {
    var decision = MatchDecision(
      source: source, clue: clue, film: try localIDs.film(making: film), basis: link, doubt: doubt)
    decision.formerID = try former.map(localIDs.film(making:))
    func numbered(_ trace: Trace, as uid: String?) throws -> Trace {
      trace.numbered(try uid.flatMap { $0.isHiddenID ? try localIDs.viewing(making: $0) : nil })
    }
    let traces = try facts.indices.map { index in try numbered(facts[index], as: viewings[safe: index] ?? nil) }
    let conflicts = try (disputes ?? []).map {
      KeptConflict($0.dispute.matter, over: try numbered($0.dispute.trace, as: $0.viewing))
    }
    var provenance = Provenance(traces: traces + (copies ?? []).map(Trace.init(copy:)), conflicts: conflicts)
    provenance.playCount = plays
    return (decision, provenance)
  }
}

extension Trace {
  fileprivate func numbered(_ id: Viewing.ID?) -> Trace {
    var trace = self
    trace.viewingID = id
    return trace
  }
}

/// An `ImportSource` as it travels, with hidden ids in the place of one machine's numbers.
struct SharedSource: Codable {
  /// The lists' orders are emptied here, and kept in `orders`.
  private var source: ImportSource
  /// The order of each list, by the list's key.
  private var orders: [String: [FilmKey]] = [:]

  var lists: [String: ImportSource.List] { source.lists }

  init(_ source: ImportSource, namedBy identities: any HiddenIDLookup) throws {
    self.source = source
    for (key, list) in source.lists {
      orders[key] = try list.order.compactMap(identities.key(of:))
      self.source.lists[key]?.order = []
    }
  }

  func source(numberedBy localIDs: LocalIDMap) throws -> ImportSource {
    var source = source
    for (key, order) in orders.sorted(on: \.key) { source.lists[key]?.order = try order.map(localIDs.film(making:)) }
    return source
  }
}
