import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct PublicOpinionTests {
  /// A viewing's id is also its year, counted from 2000.
  private func viewing(_ id: Int, stars: Double? = nil, isPrivate: Bool = false) -> Viewing {
    var viewing = Viewing(id: id, date: CalendarDate("\(2000 + id)-01-01"), rating: stars.flatMap { Rating(stars: $0) })
    viewing.isPrivate = isPrivate
    return viewing
  }

  private func film(logging viewings: Viewing...) throws -> FilmRecord {
    let state = try viewings.reduce(MoviesState()) { try $0.after(.logViewing($1, of: alien, on: someDay)) }
    return try #require(state.records[alien.id])
  }

  private func opinion(of record: FilmRecord, markedSeen: String? = nil, isLiked: Bool = false) -> PublicOpinion {
    let entry = ListEntry(movie: alien.id, added: markedSeen.flatMap { CalendarDate($0) }, note: nil)
    return PublicOpinion(of: record, seen: entry, isLiked: isLiked)
  }

  @Test func `a film that was only seen in private shows nothing`() throws {
    let shown = opinion(of: try film(logging: viewing(1, stars: 4, isPrivate: true)), isLiked: true)
    #expect(!shown.isSeen)
    #expect(!shown.isLiked)
    #expect(shown.rating == nil)
    #expect(shown.lastWatched == nil)
  }

  @Test func `private rewatches leave the earlier rating and date`() throws {
    let record = try film(
      logging: viewing(1, stars: 3), viewing(2, stars: 4, isPrivate: true), viewing(3, stars: 5, isPrivate: true))
    #expect(opinion(of: record).rating?.stars == 3)
    #expect(opinion(of: record).lastWatched == CalendarDate("2001-01-01"))
  }

  @Test func `a later public viewing shows its own rating, and never the private one`() throws {
    let hidden = viewing(1, stars: 5, isPrivate: true)
    #expect(opinion(of: try film(logging: hidden, viewing(2, stars: 2))).rating?.stars == 2)
    #expect(opinion(of: try film(logging: hidden, viewing(2))).rating == nil)
  }

  @Test func `a rating that was given apart from the viewing shows`() throws {
    var record = try film(logging: viewing(1, stars: 5, isPrivate: true))
    record.rate(Rating(stars: 2))
    #expect(opinion(of: record).rating?.stars == 2)
  }

  @Test func `an imported private rating stays hidden, also behind a newer private one`() throws {
    var record = try film(logging: viewing(1, stars: 5, isPrivate: true))
    record.replacedRatings = nil
    #expect(opinion(of: record).rating == nil)

    var state = MoviesState()
    state.records[alien.id] = record
    let later = try state.after(.logViewing(viewing(2, stars: 3, isPrivate: true), of: alien, on: someDay))
    #expect(opinion(of: try #require(later.records[alien.id])).rating == nil)
  }

  @Test(arguments: [("2000-06-01", true), ("2001-01-01", false), ("2005-01-01", false)])
  func `a seen mark shows only if it is older than the private viewing`(marked: String, isSeen: Bool) throws {
    #expect(opinion(of: try film(logging: viewing(1, isPrivate: true)), markedSeen: marked).isSeen == isSeen)
  }

  @Test(arguments: [([Int](), true), ([1], true), ([2], false), ([1, 2], true)])
  func `a like shows unless only a private viewing gave it`(givers: [Int], isLiked: Bool) throws {
    var record = try film(logging: viewing(1), viewing(2, isPrivate: true))
    for id in givers { record[effectsOf: id].liked = true }
    #expect(opinion(of: record, isLiked: true).isLiked == isLiked)
  }
}
