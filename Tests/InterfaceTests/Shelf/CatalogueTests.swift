import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct CatalogueTests {
  let box = Sandbox()

  @Test func `any table's rows can be copies, and a second import keeps what the user changed`() async throws {
    let table = "Title;Year;Format;Location;UPC\nAlien;1979;Blu Ray;Hall;0123\nAlien;1979;DVD;;\nHeat;1995;DVD;Hall;"
    await box.importing(["shelf.csv": table], "--owned")
    #expect(await box.copies() == ["Alien, blu-ray, Hall, 0123", "Alien, dvd", "Heat, dvd, Hall"])
    #expect(try box.state().seen.movies.isEmpty && box.state().wishlist.movies.isEmpty)
    await box.ok("copies", "edit", "1", "--place", "Attic")
    await box.ok("copies", "remove", "2")
    await box.importing(["shelf.csv": table.replacing("Hall", with: "Study")], "--owned")
    #expect(await box.copies() == ["Alien, blu-ray, Attic, 0123", "Heat, dvd, Study"])
  }

  @Test func `Tellico's loans come in, and its DTD is not fetched`() async {
    let collection = """
      <?xml version="1.0"?><!DOCTYPE tellico PUBLIC "-//Tellico//EN" "\(box.tmdb.server.origin)/tellico.dtd">
      <tellico><collection type="3"><entry id="7"><title>Heat</title><years><year>1995</year></years><medium>DVD</medium></entry>
      </collection><borrowers><borrower name="Sam"><loan entryRef="7" dueDate="2026-04-01"/></borrower></borrowers></tellico>
      """
    await box.importing(["tellico.xml": collection])
    #expect(await box.copies() == ["Heat, dvd, Sam, 2026-04-01"])
    #expect(!box.tmdb.server.requests.contains { $0.path.hasSuffix(".dtd") })
    let books = await box.run("import", box.write("books.xml", collection.replacing("\"3\"", with: "\"2\"")))
    #expect(books.code == 1 && books.err.contains("other than films"))
  }

  @Test func `CLZ's films are copies, but not its television or its wishes`() async throws {
    let year = { (year: Int) in "<releasedate><year><displayname>\(year)</displayname></year></releasedate>" }
    let report = await box.importing([
      "clz.xml": """
      <movieinfo><movielist>
      <movie><title>Alien</title>\(year(1979))<format><displayname>4K UHD</displayname></format>
      <boxset><upc>0456</upc></boxset><seenit boolvalue="1"/><myrating>9</myrating></movie>
      <movie><title>Fargo</title><episodecount>10</episodecount></movie>
      <movie><title>Heat</title>\(year(1995))<collectionstatus>On Wish List</collectionstatus></movie>
      </movielist></movieinfo>
      """
    ])
    #expect(await box.copies() == ["Alien, 4k, 0456"] && report.skips == ["4: television"])
    #expect(try box.state().records[alien.id]?.rating == Rating(stars: 4.5))
    #expect(await box.ids(on: "wishlist") == ["tmdb:949"])
  }

  @Test func `Trakt's collection is a list, and with the flag copies too`() async {
    let collection =
      #"[{"collected_at": "2020-01-01T00:00:00.000Z", "movie": {"title": "Heat", "year": 1995, "ids": {"tmdb": 949}}}]"#
    await box.importing(["collection-movies.json": collection])
    #expect(await box.ids(on: "Owned") == ["tmdb:949"])
    #expect(await box.copies() == [])
    await box.importing(["collection-movies.json": collection], "--owned")
    #expect(await box.ok("copies").titles == ["Heat"])
  }

  @Test(.needsReferenceData, arguments: [("tellico_82.tc", 82), ("clz_desktop_14.xml", 12), ("clz.csv", 98)])
  func `real catalogues come in whole`(name: String, count: Int) async throws {
    let box = Sandbox(token: nil)
    await box.ok("import", Reference.path("owned/catalogues/" + name), "--owned")
    #expect(try box.state().copies.count == count)
  }
}
