import Foundation
import Platform
import Testing

@testable import MovieSwiftCore
@testable import TestSupport

extension Sandbox {
  /// Each film in a few words, in the order of their titles.
  func films() throws -> [String] {
    let state = try state()
    return state.records.values.sorted(on: \.film.title).map { record in
      let name = record.film.id.tmdbID == nil ? "local " + record.film.label : record.film.title
      let lists = state.listIDs.filter { state[$0]!.contains(record.film.id) }.map(\.description)
      let viewings = record.viewings.map { viewing in
        (["on \(viewing.date?.description ?? "no day")"] + [viewing.note].compactMap { $0 }
          + viewing.tags.map { "#" + $0 })
          .joined(separator: " ")
      }
      return ([name] + lists + [record.rating?.description, record.note].compactMap { $0 } + viewings).joined(
        separator: ", ")
    }
  }
}

/// Files in the manner of people's own. The films are those of the fake TMDB.
struct HandMadeTests {
  struct Case: CustomTestStringConvertible {
    let name: String
    let text: String
    let films: [String]
    var flags: [String] = []
    /// What a script must first be told to add.
    var asks: [String] = []
    var warns: String?

    var testDescription: String { name + ": " + text.prefix(40).replacing("\n", with: " ") }
  }

  static let tables: [Case] = [
    Case(
      name: "site.csv", text: "title,pubdate,rating,star\nBrick,2006-03-31(US),7.2,3\nHeat,1995-12-15(US),8.3,5",
      films: ["Brick, seen, 3", "Heat, seen, 5"], asks: ["--column", "star=rating"]),
    Case(
      name: "watched.csv", text: "Title,Year,Rating,Votes\nBrick,2006,7.2,900\nHeat,1995,8.3,7000",
      films: ["Brick, seen", "Heat, seen"], asks: ["--column", "Rating=ignore"]),
    Case(name: "a.csv", text: "Title,Year,Rating\nHeat,1995,8.3", films: ["Heat, seen, 4"], warns: "in tenths"),
    Case(
      name: "a.csv", text: "title,year,rating,max_rating\nBrick,2006,3,5\nHeat,1995,12,20",
      films: ["Brick, seen, 3", "Heat, seen, 3"]),
    Case(
      name: "vus.csv", text: "Titre;Année;Note\nBrick;2006;16\nHeat;1995;11",
      films: ["Brick, seen, 4", "Heat, seen, 3"],
      asks: ["--column", "Note=rating", "--rating-scale", "20"]),
    Case(
      name: "a.csv", text: "Title,Year,Rating\nHeat,1995,16", films: ["Heat, seen, 4"], asks: ["--rating-scale", "20"]),
    Case(name: "a.csv", text: "Title,Year,Ratings10\nHeat,1995,4", films: ["Heat, seen, 2"]),
    Case(
      name: "a.csv", text: "Title,Year,Rating\nBrick,2006,⭐️⭐️\nHeat,1995,3.5 stars",
      films: ["Brick, seen, 2", "Heat, seen, 3.5"]),
    Case(
      name: "votes.csv", text: "Кирпич,Brick,2006,8,24.03.21 20:15\nСхватка,Heat,1995,7,20.04.21 19:00",
      films: ["Brick, seen, 4, on 2021-03-24", "Heat, seen, 3.5, on 2021-04-20"],
      asks: ["1=title", "2=original-title", "3=year", "4=rating", "5=date"].flatMap { ["--column", $0] }),
    Case(
      name: "a.csv", text: "Elokuva;Vuosi\nHeat;1995", films: ["Heat, seen"],
      asks: ["--column", "Elokuva=title", "--column", "Vuosi=year", "--list", "seen"]),
    Case(
      name: "a.csv",
      text: "Title,Year,Rating,Review,WatchedDate\nHeat,1995,4,Long,...\nBrick,2006,5,,\"2024-01-05; 2024-06-17\"",
      films: ["Brick, seen, 5, on 2024-01-05, on 2024-06-17", "Heat, seen, 4, on no day Long"], warns: "line 2"),
    Case(
      name: "a.csv", text: "Title,Year,Rating,WatchedDate\nBrick,2006,2,1970-01-01\nHeat,1995,3,2150-01-01",
      films: ["Brick, seen, 2, on no day", "Heat, seen, 3, on no day"], warns: "in the future"),
    Case(
      name: "watched.csv", text: "title,year,date\nHeat,1995,11-19", films: ["Heat, seen, on no day"], warns: "no date"),
    Case(
      name: "a.csv",
      text:
        "media_type,title,year,status,end_date\nmovie,Brick,2006,Completed,2024-03-14\nmovie,Heat,1995,Planning,\nbook,Alien,1979,Completed,",
      films: ["Brick, seen, on 2024-03-14", "Heat, wishlist"]),
    Case(
      name: "watched.csv", text: "title,date,season,episode\nBrick,2024-03-14,,\nHeat,2024-03-15,2,1",
      films: ["Brick, seen, on 2024-03-14"]),
    Case(
      name: "a.csv", text: "Film,Year,Date Watched\nBrick,2006,2024-03-14\nHeat,1995,",
      films: ["Brick, seen, on 2024-03-14", "Heat, seen"], warns: "Heat on line 3"),
    Case(
      name: "a.csv", text: "Film,Year,Date Watched\nBrick,2006,2024-03-14\nHeat,1995,",
      films: ["Brick, seen, on 2024-03-14"], flags: ["--column", "Date Watched=seen"]),
    Case(name: "a.csv", text: "when,title\n2024-03-14T20:15:00+01:00,Brick", films: ["Brick, seen, on 2024-03-14"]),
    Case(name: "seen.csv", text: "Title,Kino\nBrick,2024-03-14", films: ["Brick, seen"], warns: "--column Kino=date"),
    Case(
      name: "a.csv", text: "user_comment,user_rating,global_rating,original_title,year\nmocny,8,7.8,Heat,1995",
      films: ["Heat, seen, 4, mocny"]),
    Case(
      name: "a.csv", text: "Película,Año,Vista,Nota\nBrick,2006,Sí,9\nHeat,1995,No,", films: ["Brick, seen, 4.5"],
      flags: ["--list", "seen"]),
    Case(
      name: "a.csv", text: "Title,Year,WatchedDate,Review,Tags\nHeat,1995,2024-03-14,NULL,\"['a b', 'c']\"",
      films: ["Heat, seen, on 2024-03-14 #a b #c"]),
    Case(name: "a.json", text: #"[{"Title": "Heat", "Year": 1995, "Score": 9, "x": {}}]"#, films: ["Heat, seen, 4.5"]),
    Case(
      name: "SimklBackup.csv",
      text: "SIMKL_ID,Title,Type,Year,Watchlist,LastEpWatched,WatchedDate,TVDB,TMDB,IMDB\n"
        + "1,Spirited Away,anime,2001,completed,,01-01-1970 00:00:01,,129,tt9000129\n2,Alien,anime,1979,completed,e12,,7,348,\n"
        + "3,Heat,movie,1995,plan to watch,,02-28-2019 20:00:00,,949,",
      films: ["Heat, wishlist", "Spirited Away, seen"], warns: "stands for no date"),
  ]

  static let texts: [Case] = [
    Case(
      name: "watched.txt", text: "## 2012\n(2006) Brick\nThe.Shining.1980.1080p\nHeat 1995",
      films: ["Brick, seen", "Heat, seen", "The Shining, seen"]),
    Case(
      name: "log.txt", text: "Watched:\n2024-03-14 Heat (1995) - 4/5 - Long, but good\nTo watch:\nBrick (2006)",
      films: ["Brick, wishlist", "Heat, seen, 4, on 2024-03-14 Long, but good"]),
    Case(
      name: "watched.md",
      text:
        "---\ntitle: x\n---\n# Mine\n## 2012\n* [Hitze](https://www.imdb.com/title/tt9000949/)\n* **Brick** (2006)\n* M*A*S*H (1970)",
      films: ["Brick, seen", "Heat, seen", "local M*A*S*H (1970), seen"]),
    Case(
      name: "a.md", text: "- Crime:\n  - [x] Heat (1995)\n  - [ ] Brick (2006)\n- [X] Aliens (1986)",
      films: ["Aliens, seen", "Brick, wishlist", "Heat, seen"]),
    Case(
      name: "watched.md", text: "* Brick\n  * score: 3\n  * with Ann\n* Aliens",
      films: ["Aliens, seen", "Brick, seen, score: 3\nwith Ann"]),
    Case(
      name: "a.md",
      text:
        "Mine.\n\n| Title | Date | Rating |\n| - | - | - |\n| [Hitze](https://www.themoviedb.org/movie/949) | 2024-03-14 | 4 |",
      films: ["Heat, seen, 4, on 2024-03-14"]),
    Case(
      name: "a.md", text: "1. ~~[Brick](https://example.org/1)~~\n2. [Aliens](https://example.org/2)",
      films: ["Aliens, seen", "Brick, seen"], asks: ["--list", "seen"]),
    Case(
      name: "watched.md", text: "# Films (2024)\n## Heat (1995)\nLong.\n\n- and loud\n\n## To watch\n- Brick",
      films: ["Brick, wishlist", "Heat, seen, Long.\n\nand loud"]),
  ]

  let box = Sandbox()

  @Test(arguments: tables + texts)
  func `it gives what the file means, or asks with the flags that do`(file: Case) async throws {
    let path = box.write(file.name, file.text)
    if !file.asks.isEmpty {
      let refusal = await box.run("import", path)
      #expect(refusal.code == 2 && refusal.err.contains(file.asks.joined(separator: " ")), "\(refusal.err)")
      #expect(try box.films() == [])
    }
    let output = await box.run(["import", path] + file.flags + file.asks)
    #expect(output.code == 0 && output.err.contains(file.warns ?? "Read "), "\(output.err)")
    #expect(try box.films() == file.films)
  }

  @Test func `a Trakt folder is read by the names of its folders`() async throws {
    let movie = { (id: Int) in #""type": "movie", "movie": {"title": "x", "ids": {"tmdb": \#(id)}}"# }
    _ = await box.importing([
      "history/movies.json": #"[{"watched_at": "2024-03-14T12:00:00Z", \#(movie(9270))}]"#,
      "watchlist/movies.json": #"[{"listed_at": "2024-03-14T12:00:00Z", \#(movie(949))}]"#,
    ])
    #expect(try box.films() == ["Brick, seen, on 2024-03-14", "Heat, wishlist"])
  }

  @Test(arguments: [
    ("a.xls", "<html><table><tr><td>Title</td></tr></table></html>", "web page"), ("a.csv", "%PDF-1.4\n", "PDF"),
    ("a.csv", "Title,Year,Rating\n,1995,4\n,2006,3", "line 2, it names no film"),
  ])
  func `a refusal names the true cause`(name: String, text: String, cause: String) async {
    let output = await box.run("import", box.write(name, text))
    #expect(output.code == 1 && output.err.contains(cause), "\(output.err)")
  }

  @Test(arguments: ["Title,Year,Rating\n", "Title,Type,Rating\nFargo,TV Series,4"])
  func `no rows, or only television, is no failure`(text: String) async {
    await box.ok("import", box.write("watched.csv", text))
  }

  @Test func `a terminal shows the reading, takes a correction, and remembers it for that header`() async throws {
    let path = box.write("a.csv", "Title,Year,Score,Mine\nHeat,1995,2,16")
    #expect(await box.run(["import", path], columns: 80, answers: ["q"]).code == 1)
    let output = await box.run(["import", path], columns: 80, answers: ["9=rating", "mine=rating", "scale=20", ""])
    #expect(output.err.contains("rating out of 5") && output.err.contains("rating out of 20"), "\(output.err)")
    #expect(output.err.contains("no such column") && output.err.contains("left out"))

    let report = await box.importing(["b.csv": "Title,Year,Score,Mine\nBrick,2006,1,12"])
    #expect((report["columns"] as! [[String: String]]).map { $0["meaning"] } == ["title", "year", "ignore", "rating"])
    #expect(try box.films() == ["Brick, seen, 3", "Heat, seen, 4"])
  }

  @Test func `a scale that was given for one file does not halve another's ratings`() async throws {
    _ = await box.importing(["a.csv": "Title,Year,Rating\nHeat,1995,4"], "--rating-scale", "10")
    _ = await box.importing(["b.csv": "Title,Year,Rating\nBrick,2006,4"])
    _ = await box.importing(["a.csv": "Title,Year,Rating\nHeat,1995,4\nAliens,1986,2"])
    #expect(try box.films() == ["Aliens, seen, 1", "Brick, seen, 4", "Heat, seen, 2"])
  }

  @Test func `a terminal is asked what a script needs a flag for`() async throws {
    let path = box.write("a.csv", "Title,Year,Date\nHeat,1995,01/02/2020")
    #expect(await box.run(["import", path], columns: 80, answers: ["1", "1", ""]).code == 0)
    #expect(try box.films() == ["Heat, seen, on 2020-02-01"])
  }

  @Test(arguments: ["Nope=rating", "9=rating", "Title=colour", "rating"])
  func `a flag that fits no column is refused`(flag: String) async {
    #expect(await box.run("import", box.write("watched.csv", "Title,Year\nHeat,1995"), "--column", flag).code == 2)
  }

  @Test(.needsReferenceData) func `each of the shared files is read, or refused with a remedy that works`() async {
    for folder in Files.names(in: Reference.path("handmade")) where !folder.hasSuffix(".md") && folder != "html-xls" {
      let names = Files.names(in: Reference.path("handmade/" + folder))
      let path = Reference.path("handmade/" + folder + (folder.hasPrefix("trakt") ? "" : "/" + names[0]))
      let box = Sandbox(token: nil)
      let first = await box.run("import", path)
      guard first.code != 0 else { continue }
      let flags = first.err.components(separatedBy: "add: ")[safe: 1]?.split(whereSeparator: \.isWhitespace).map(
        String.init)
      #expect(await box.run(["import", path] + (flags ?? ["--list", "seen"])).code == 0, "\(folder): \(first.err)")
    }
  }
}
