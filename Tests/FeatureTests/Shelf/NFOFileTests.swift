import Platform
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
    (#"<movie><id moviedb="ofdb">348</id></movie>"#, ""), (#"<movie><id moviedb="themoviedb">348</id></movie>"#, "348"),
    (#"<movie><id TMDB="348" IMDB="tt0078748"/></movie>"#, "348 tt0078748"),
    (#"<movie><id>348</id><uniqueid type="tvdb">348</uniqueid></movie>"#, ""),
    (#"<movie><uniqueid type="unknown">tt0078748</uniqueid></movie>"#, "tt0078748"),
    ("<MOVIE><TMDBID>348</TMDBID></MOVIE>\nThanks!", "348"),
    ("<movie><plot>A&nbsp;ship\u{b} & &#1;</plot><tmdbid>348</tmdbid></movie>", "348"),
    ("<episodedetails/><episodedetails>https://www.imdb.com/title/tt0078748/</episodedetails>", ""),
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

  @Test(arguments: [("<movie><title>Cats</movie>", true), ("Cats & Dogs", false), ("<movie/>", false)])
  func `broken XML is told from free text`(text: String, isBroken: Bool) {
    #expect(NFOFile(Array(text.utf8)).isBroken == isBroken)
  }

  @Test(arguments: ["Cats & Dogs", "Cats &amp; Dogs", "Cats &#38; Dogs", "<![CDATA[Cats & Dogs]]>"])
  func `an ampersand is read however it is written`(title: String) {
    #expect(NFOFile(Array("<movie><title>\(title)</title></movie>".utf8)).title == "Cats & Dogs")
  }

  @Test(arguments: [(#"<?xml version="1.0" encoding="windows-1252"?>"#, "Amélie"), ("", nil)] as [(String, String?)])
  func `only a declared encoding gives a title, and any gives the ids`(declaration: String, title: String?) {
    let file = NFOFile(
      Array("\(declaration)<movie><title>Am".utf8) + [0xe9] + "lie</title><tmdbid>194</tmdbid></movie>".utf8)
    #expect(file.title == title)
    #expect(file.tmdbIDs == [194])
  }

  @Test func `any text gives only the ids that it holds`() throws {
    var random = Seeded(1)
    let elements = [
      "<tmdbid>348</tmdbid>", "<id>348</id>", "<id>tt0078748</id>", #"<uniqueid type="imdb">tt0078748</uniqueid>"#,
      "<title>A & B</title>", "<actor><tmdbid>7</tmdbid></actor>", #"<id moviedb="ofdb">9</id>"#, "<tmdbid>0</tmdbid>",
    ]
    var withTMDB = AcceptedInputs()
    var withIMDb = AcceptedInputs()
    var broken = AcceptedInputs()
    for _ in 0..<500 * effort {
      let body = (0..<3).map { _ in elements.randomElement(using: &random) ?? "" }.joined()
      let noise = random.text(from: ["<", "</movie>", "&", "<![CDATA[", " imdb.com/title/tt0078748 "], upTo: 3)
      let text = Bool.random(using: &random) ? "<movie>\(body)</movie>\(noise)" : "<movie>\(noise)\(body)</movie>"
      let file = NFOFile(Array(text.utf8))
      if let ids = try withTMDB.read({ file.tmdbIDs.nonEmpty }) { #expect(ids == [348], "\(text)") }
      if let ids = try withIMDb.read({ file.imdbIDs.nonEmpty }) { #expect(ids == ["tt0078748"], "\(text)") }
      _ = try broken.read { file.isBroken ? text : nil }
    }
    withTMDB.expect(atLeast: 120)
    withIMDb.expect(atLeast: 120)
    broken.expect(atLeast: 30)
  }
}
