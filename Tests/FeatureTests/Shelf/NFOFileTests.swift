import Testing

@testable import MoviesShelf
@testable import TestSupport

struct NFOFileTests {
  @Test(arguments: [
    (#"<movie><uniqueid type="TMDB">348</uniqueid><id>9</id></movie>"#, "348"),
    ("<movie><id>tt0078748</id></movie>", "tt0078748"), ("<movie><id>348</id></movie>", "348"),
    (#"<movie><imdb id="tt0078748">x</imdb></movie>"#, "tt0078748"),
    ("<movie><ids><entry><key>tmdb</key><value>348</value></entry></ids></movie>", "348"),
    (#"<movie><actor><tmdbid>7</tmdbid></actor><uniqueid type="tmdbcol">8091</uniqueid></movie>"#, ""),
    ("<movie><plot>https://www.imdb.com/title/tt0000001/</plot></movie>", ""),
    ("<movie><title>Alien</title></movie>\nhttps://www.themoviedb.org/movie/348-alien", "348"),
    ("█ Ripped by nobody █ http://imdb.com/title/tt0078748/ █", "tt0078748"),
    (#"<movie><tmdbid>348</tmdbid><uniqueid type="tmdb">679</uniqueid></movie>"#, "679 348"),
  ])
  func `only the film's own ids count`(text: String, ids: String) {
    let side = NFOFile(Array(text.utf8))
    #expect((side.tmdbIDs.map(String.init) + side.imdbIDs).joined(separator: " ") == ids)
  }

  @Test func `the year may be in a date, and an episode is no film`() {
    let side = NFOFile(Array("<movie><title>9</title><premiered>19-08-2009</premiered></movie>".utf8))
    #expect(side.title == "9" && side.year == 2009 && !side.isTelevision)
    #expect(NFOFile(Array("<episodedetails><title>Pilot</title></episodedetails>".utf8)).isTelevision)
  }

  @Test func `broken XML is told from free text`() {
    #expect(
      ["<movie><title>Cats & Dogs</title></movie>", "Cats & Dogs", "<movie/>"].map { NFOFile(Array($0.utf8)).isBroken }
        == [true, false, false])
  }

  @Test func `any bytes give only ids that are well formed`() {
    var random = Seeded(1)
    let pieces = [
      "<movie>", "</movie>", "<id>", "</id>", "tt0078748", "348", "<tmdbid>", "</tmdbid>", "imdb.com/title/",
      "imdb.com/title/tt0078748", "themoviedb.org/movie/", "themoviedb.org/movie/348", "0",
    ]
    let files = (0..<500 * effort).map { _ in NFOFile(Array(random.text(from: pieces, upTo: 10).utf8)) }
    let tmdbIDs = files.flatMap(\.tmdbIDs)
    let imdbIDs = files.flatMap(\.imdbIDs)
    #expect(tmdbIDs.count >= 5 * effort)
    #expect(imdbIDs.count >= 5 * effort)
    #expect(tmdbIDs.allSatisfy { $0 > 0 })
    #expect(imdbIDs.allSatisfy { $0.hasPrefix("tt") })
  }
}
