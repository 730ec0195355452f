import MovieSwiftCore
import Platform

/// The memory of an imported row, with hidden ids in the place of one machine's numbers.
struct SharedImport: Codable, Sendable {
  let source: String
  let clue: FilmClue
  let film: FilmKey
  let link: ImportedFilm.Link
  let former: FilmKey?
  let facts: [Fact]
  /// The hidden id of each fact's viewing.
  let viewings: [String?]
  let copies: [ImportedCopy]?
  let doubt: MatchDoubt?
  let disputes: [SharedDispute]?

  init?(_ row: ImportedFilm, namedBy identities: any Identifying) throws {
    guard let film = try identities.key(of: row.film) else { return nil }
    self.film = film
    source = row.source
    clue = row.clue
    link = row.link
    copies = row.copies
    doubt = row.doubt
    disputes = try row.disputes?.map { try SharedDispute($0, namedBy: identities) }
    former = try row.formerID.flatMap(identities.key(of:))
    viewings = try row.facts.map { fact in try fact.viewingID.flatMap(identities.hiddenID(of:)) }
    facts = row.facts.map { fact in
      var fact = fact
      fact.viewingID = nil
      return fact
    }
  }

  func row(numberedBy handles: Handles) throws -> ImportedFilm {
    var row = ImportedFilm(source: source, clue: clue, film: try handles.film(making: film), link: link)
    row.formerID = try former.map(handles.film(making:))
    row.doubt = doubt
    row.disputes = try disputes?.map { try $0.dispute(numberedBy: handles) }
    row.facts = facts
    row.copies = copies
    for case (let index, let uid?) in zip(facts.indices, viewings) where uid.isHiddenID {
      row.facts[index].viewingID = try handles.viewing(making: uid)
    }
    return row
  }
}

/// A row's dispute, in the same way.
struct SharedDispute: Codable, Sendable {
  private var dispute: Dispute
  private let viewing: String?

  init(_ dispute: Dispute, namedBy identities: any Identifying) throws {
    self.dispute = dispute
    self.dispute.fact.viewingID = nil
    viewing = try dispute.fact.viewingID.flatMap(identities.hiddenID(of:))
  }

  func dispute(numberedBy handles: Handles) throws -> Dispute {
    var dispute = dispute
    if let viewing, viewing.isHiddenID { dispute.fact.viewingID = try handles.viewing(making: viewing) }
    return dispute
  }
}

/// The memory of a source, in the same way.
struct SharedSource: Codable {
  /// With its lists' orders left empty.
  private var source: ImportSource
  /// By the list's key.
  private var orders: [String: [FilmKey]] = [:]

  var lists: [String: ImportSource.List] { source.lists }

  init(_ source: ImportSource, namedBy identities: any Identifying) throws {
    self.source = source
    for (key, list) in source.lists {
      orders[key] = try list.order.compactMap(identities.key(of:))
      self.source.lists[key]?.order = []
    }
  }

  func source(numberedBy handles: Handles) throws -> ImportSource {
    var source = source
    for (key, order) in orders.sorted(on: \.key) { source.lists[key]?.order = try order.map(handles.film(making:)) }
    return source
  }
}
