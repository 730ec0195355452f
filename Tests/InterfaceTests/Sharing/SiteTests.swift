import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct SiteTests {
  let box = Sandbox()

  /// Each is in the collection in one place.
  static let secrets = [
    "ListWords", "EntryNote", "OtherList", "OtherEntry", "MyReview", "MyTag", "FilmNote", "MyEdition", "MyPlace",
    "CopyNote",
    "Borrower", "March 2024", "4.5 stars", "Heat", "HeatReview", "On the wishlist<", "1 of 2 films seen", "PrivatePath",
    "QueryWord",
  ]

  init() async {
    box.write("Films/PrivatePath/Aliens (1986).mkv", "")
    let history = """
      list,create,Space,--description,ListWords
      list,add,Space,Aliens,Alien
      note,Aliens,EntryNote,--list,Space
      list,add,OtherList,Alien,Heat
      note,Alien,OtherEntry,--list,OtherList
      list,create,Smart,--query,alien not QueryWord
      watch,Alien,--on,2024-03-01,--rating,4.5,--note,MyReview,--tag,MyTag
      watch,Heat,--on,2023,--note,HeatReview
      note,Alien,FilmNote
      list,add,wishlist,Aliens
      own,Alien,--format,dvd,--edition,MyEdition,--place,MyPlace,--note,CopyNote
      lend,Alien,--to,Borrower
      scan,\(box.home)/Films,--names-only
      refresh,--posters
      """
    for line in history.split(separator: "\n") {
      #expect(await box.run(line.components(separatedBy: ",")).code == 0, "\(line)")
    }
  }

  @discardableResult
  func site(_ flags: String) async -> Sandbox.Output {
    await box.run(["site", box.home + "/site", "--json"] + flags.split(separator: " ").map(String.init))
  }

  var files: [String: String] {
    let paths = FileManager.default.subpaths(atPath: box.home + "/site") ?? []
    let texts = paths.compactMap { path in
      FileManager.default.contents(atPath: "\(box.home)/site/\(path)").map {
        (path, String(decoding: $0, as: UTF8.self))
      }
    }
    return Dictionary(uniqueKeysWithValues: texts)
  }

  var told: [String] {
    let text = files.map { $0 + $1 }.joined().lowercased()
    #expect(!text.contains(FakeTMDB.token.lowercased()) && !text.contains(box.home.lowercased()))
    return Self.secrets.filter { text.contains($0.lowercased()) }
  }

  @Test(arguments: [
    ("--list Space", ["ListWords", "EntryNote"]), ("--list Smart", []),
    ("--list Space --with ratings", ["ListWords", "EntryNote", "4.5 stars", "1 of 2 films seen"]),
    ("--list Smart --with diary", ["March 2024", "1 of 2 films seen"]), ("--list Smart --with reviews", ["MyReview"]),
    ("--list Smart --with notes,copies", ["FilmNote", "MyEdition"]), ("--with diary", ["March 2024", "Heat"]),
    ("--with ratings", ["4.5 stars"]), ("--list wishlist --list Smart", ["On the wishlist<"]),
    ("--with tags", ["MyTag"]),
    ("--diary --list Space", ["ListWords", "EntryNote", "March 2024", "Heat", "1 of 2 films seen"]),
  ])
  func `a shared site holds only what was named, even over one that held everything`(flags: String, shared: [String])
    async
  {
    await site("--everything")
    #expect(told == Array(Self.secrets.dropLast(2)))
    #expect(await site(flags).code == 0)
    #expect(told == shared)
  }

  @Test func `a video that a scan could not name is not shared as a copy`() async {
    box.write("Films/PrivatePath holiday.mp4", "Ours")
    await box.ok("scan", "--names-only")
    #expect(await site("--with copies").object["film_count"] as? Int == 2 && told == ["MyEdition"])
  }

  @Test func `nothing is shared by default`() async {
    for flags in ["", "--yes", "--everything --list Space", "--with secrets"] { #expect(await site(flags).code == 2) }
    #expect(await site("--list Nothing").code == 3)
    #expect(await box.run(["site", box.home + "/site"], columns: 80, answers: [""]).code == 1)
    #expect(!Files.exists(box.home + "/site"))
    let answered = await box.run(["site", box.home + "/site"], columns: 200, answers: ["5"])
    #expect(answered.err.contains("What should the site hold?") && answered.out.contains("“OtherList”"))
    #expect(told == ["OtherList", "OtherEntry", "Heat"])
  }

  @Test func `writing it again changes only what differs, and asks TMDB nothing`() async throws {
    let requests = box.tmdb.server.requests.count
    #expect(await site("--everything").object["posters"] as? Int == 3 && box.tmdb.server.requests.count == requests)
    await box.shell("find site -type f -exec touch -d 2000-01-01 {} +")
    await site("--everything")
    #expect(await box.shell("find site -type f -mtime -100").lines == [])
    await box.ok("note", "Heat", "New")
    await site("--everything")
    #expect(
      await box.shell("find site -type f -mtime -100 | LC_ALL=C sort").lines == [
        "site/.movies-site", "site/film/949.html",
      ])
  }

  @Test func `a file that it did not write is never overwritten or deleted`() async throws {
    box.write("site/index.html", "Mine")
    #expect(await site("--everything --yes").code == 2 && files == ["index.html": "Mine"])
    await box.shell("mv site/index.html site/mine.html")
    await site("--everything")
    for name in ["film/mine.html", "film/949.html", "site.css"] { box.write("site/" + name, "Mine") }
    box.write("outside", "")
    await box.shell("echo 'unfinished ../outside' >> site/.movies-site")
    let narrower = await site("--list Space")
    #expect(narrower.code == 1)
    #expect((narrower.out + narrower.err).contains("film/949.html"))
    #expect(
      files.filter { $0.value == "Mine" }.keys.sorted() == ["film/949.html", "film/mine.html", "mine.html", "site.css"])
    #expect(Files.exists(box.home + "/outside"))

    box.write("site/index.html", "Edited")
    let before = files
    #expect(await site("--everything --yes").err.contains("was changed since") && files == before)
  }

  @Test(arguments: [
    "--everything", "--list Space --with ratings,notes", "--list Space --list OtherList", "--with ratings",
    "--list Space --with ratings --diary", "--list Space --with ratings,tags",
  ])
  func `a folder made for friends shows more only once the user agrees`(flags: String) async {
    await site("--list Space --with ratings")
    let before = files
    #expect(await site(flags).code == 2)
    #expect(files == before)
    #expect(await site(flags + " --yes").code == 0)
    #expect(await site(flags).code == 0)
  }

  @Test func `a site whose manifest does not say what it shows is judged by its pages`() async {
    await site("--list Space --with ratings")
    await box.shell("sed -i '/^shows /d' site/.movies-site")
    #expect(await site("--everything").code == 2)
    #expect(await site("--list Space --with notes").code == 2)
    #expect(await site("--list Space --with ratings").code == 0)
  }

  @Test func `a poster older than six months is renewed, or else reported`() async {
    await box.shell("touch -d 2000-01-01 .cache/movies/posters/*")
    #expect(await site("--everything --offline").err.contains("3 older ones could not be renewed"))
    await site("--everything")
    #expect(await box.shell("find .cache/movies/posters -type f -mtime +100").lines == [])
    #expect(files["posters/.nomedia"] != nil)
  }

  @Test func `pages show TMDB's logo once the user has saved it, and until then the user is told`() async throws {
    #expect(await site("--everything").err.contains(".config/movies/tmdb-logo.svg"))
    #expect(await box.ok("stats", "--html", box.home + "/year.html").err.contains("tmdb-logo.svg"))
    box.write(".config/movies/tmdb-logo.svg", "<svg/>")
    #expect(await !site("--everything").err.contains("logo"))
    #expect(files["tmdb-logo.svg"] == "<svg/>")
    #expect(files["film/348.html"]?.contains("src=\"../tmdb-logo.svg\"") == true)
    await box.ok("stats", "--html", box.home + "/year.html")
    #expect(try box.read("year.html").contains("data:image/svg+xml;base64,PHN2Zy8+"))
  }

  @Test func `the folder remembers its title and address, until they are taken back`() async throws {
    await site("--everything --title Ana&Co --url https://a.example/films")
    await site("--everything")
    let page = try box.read("site/film/348.html")
    #expect(page.contains("<title>Alien (1979) · Ana&#38;Co</title>"))
    #expect(page.contains("og:description\" content=\"MyReview\""))
    #expect(page.contains("og:image\" content=\"https://a.example/films/posters/"))
    await box.ok("site", box.home + "/site", "--everything", "--url", "")
    #expect(try !box.read("site/film/348.html").contains("og:image"))
    #expect(try box.read("site/index.html").contains("<title>Ana&#38;Co</title>"))
  }

  @Test func `a film leads to its director's page, and a viewing to its tag's`() async throws {
    await site("--diary --with tags")
    #expect(try box.read("site/film/348.html").contains("href=\"../director/ridley-scott.html\""))
    #expect(try box.read("site/diary-2024.html").contains("href=\"tag/mytag.html\""))
    #expect(try box.read("site/director/ridley-scott.html").contains("href=\"../film/348.html\""))
    #expect(try box.read("site/tags.html").contains("href=\"tag/mytag.html\""))
  }

  @Test func `a spoiler is folded on its film's page, and is nowhere else`() async throws {
    await box.ok("watch", "Aliens", "--on", "2024", "--note", "*Newt* lives", "--spoiler", "--tag", "x")
    await site("--everything")
    #expect(files.filter { $0.value.contains("Newt") }.map(\.key) == ["film/679.html"])
    let page = try box.read("site/film/679.html")
    #expect(page.components(separatedBy: "Newt").count == 2)
    #expect(page.contains(/<details.*<em>Newt<\/em> lives.*<\/details>/))
  }

  @Test func `a film of the user's own is whole`() async throws {
    await box.ok("watch", "Salt Road", "--local", "--on", "2024")
    await box.ok(
      "edit", "Salt Road", "--director", "Ana Ilić", "--runtime", "14", "--country", "HR", "--language", "ja",
      "--genre",
      "Drama", "--poster", box.write("poster.jpg", samplePoster))
    await site("--diary")
    let page = try #require(files.first { $0.key.hasPrefix("film/") && $0.value.contains("Salt Road") }?.value)
    for fact in ["director/ana-ilic.html", "14m", "Croatia", "Japanese", "Drama", "posters/own-"] {
      #expect(page.contains(fact))
    }
  }

  @Test func `a run that was stopped is finished by the next`() async {
    await site("--everything")
    let whole = files
    await box.shell(#"sed -i 's/^.* index.html/unfinished index.html/' site/.movies-site; echo half > site/index.html"#)
    await box.shell(": > site/shelf.html; rm site/site.js")
    #expect(await site("--everything").object["written"] as? Int == 3 && files == whole)
  }

  @Test func `a long list is cut into pages that keep its numbers`() async throws {
    await box.importing(
      ["many.txt": (1...250).map { "Holiday \($0) (2010)" }.joined(separator: "\n")], "--list", "Many", "--offline")
    await site("--list Many")
    #expect(try box.read("site/index.html").contains("href=\"index.2.html\""))
    #expect(try box.read("site/index.2.html").contains(/>241<.*Holiday 241/))
  }
}
