import Foundation
import Platform
import ServerKit
import Testing

@testable import MovieSwiftCore
@testable import MoviesWeb
@testable import TestSupport

struct WebDiaryTests {
  let phone: Phone
  let entry = [
    "id": UUID().uuidString, "film": "Alien (1979)", "date": "2026-03-08", "rating": "4.5", "note": "Tense\r\n\r\nYes",
  ]

  init() async throws { phone = try await Phone() }

  @Test func `a form logs all that it holds, with no script`() async throws {
    let more = ["like": "yes", "tags": "cinema, 35mm", "with": "Sam", "private": "yes"]
    let response = await phone.post("/log", entry.merging(more) { $1 })
    #expect(response.headers["Location"] == "film?id=tmdb:348&done=1")
    var expected = Viewing(
      id: 1, date: CalendarDate("2026-03-08"), rating: Rating(stars: 4.5), note: "Tense\n\nYes",
      tags: ["cinema", "35mm"])
    (expected.company, expected.isPrivate) = (["Sam"], true)
    #expect(try phone.viewings == [expected])
    #expect(try phone.box.state().liked.movies == [alien.id])
  }

  @Test func `a form that is refused comes back with its text`() async throws {
    let response = await phone.post("/log", entry.merging(["date": "2030-01-01"]) { $1 })
    #expect(response.status == 422)
    #expect(response.text.contains("Tense\n\nYes</textarea>"))
    #expect(try phone.viewings == [])
  }

  @Test func `an entry that is sent many times at once is saved once`() async throws {
    let statuses = await withTaskGroup { [phone, entry] group in
      for _ in 1...8 { group.addTask { await phone.post("/queue", entry).status } }
      return await group.reduce(into: [Int]()) { $0.append($1) }
    }
    #expect(statuses.sorted() == Array(repeating: 200, count: 7) + [201])
    #expect(try phone.viewings.count == 1)
  }

  @Test func `a repeat that was changed meanwhile is refused, so that the change is not dropped unseen`() async throws {
    await phone.post("/queue", entry)
    let response = await phone.post("/queue", entry.merging(["note": "Second thoughts"]) { $1 })
    #expect(response.status == 422)
    #expect(response.text.contains("saved before you changed it"))
    #expect(try phone.viewings.count == 1)
  }

  @Test func `a form from before a restore reaches no other film or viewing`() async throws {
    await phone.box.ok("watch", "Our Wedding", "--local")
    let page = await phone.get("/viewing", ["id": "1"]).text
    let value = { (name: String) in
      String(
        try #require(try page.firstMatch(of: Regex<(Substring, Substring)>(#"name="\#(name)" value="([^"]+)""#))).1)
    }
    let other = Sandbox()
    await other.ok("watch", "A Stranger's Film", "--local")
    await other.ok("backup", other.home + "/other.backup")
    await phone.box.ok("restore", other.home + "/other.backup", "--yes")
    await phone.post("/unlog", try ["id": value("id"), "was": value("was")])
    let response = await phone.post("/queue", try entry.merging(["film": value("film")]) { $1 })
    #expect(response.status == 422)
    #expect(response.object["mayBeOwn"] as? Bool == true)
    #expect(
      try phone.box.state().records.values.map { "\($0.film.title) \($0.viewings.count)" } == ["A Stranger's Film 1"])
  }

  @Test func `a late repeat does not bring back what was removed`() async throws {
    let wish = ["id": UUID().uuidString, "kind": "wish", "film": "tmdb:949", "date": "2026-03-01"]
    for fields in [entry, wish] { await phone.post("/queue", fields) }
    #expect(try phone.box.state().wishlist.entries.map(\.added) == [CalendarDate("2026-03-01")])
    await phone.box.ok("diary", "remove", "last")
    await phone.box.ok("list", "remove", "wishlist", "Heat")
    let before = try phone.box.state()
    for fields in [entry, wish] {
      #expect(await phone.post("/queue", fields).object["saved"] as? String == fields["id"])
    }
    #expect(try phone.box.state() == before)
  }

  @Test func `a title that fits several films waits for a choice`() async throws {
    let answer = await phone.post("/queue", entry.merging(["film": "Suspiria"]) { $1 })
    let choices = try #require(answer.object["choices"] as? [[String: String]])
    #expect(choices.count == 2)
    #expect(try phone.viewings == [])
    #expect(await phone.post("/queue", entry.merging(["film": choices[1]["id"]!]) { $1 }).status == 201)
  }

  @Test func `a phone that has reached tomorrow keeps its own day`() async throws {
    let tomorrow = CalendarDate(phone.box.now).adding(days: 1)
    await phone.post("/queue", entry.merging(["date": tomorrow.description]) { $1 })
    #expect(try phone.viewings.map(\.date) == [tomorrow])
  }

  @Test func `an edit from a stale page changes only what its user changed`() async throws {
    await phone.box.ok("watch", "Alien", "--on", "2019", "--note", "One\n\tTwo")
    let form = try phone.form(ofViewing: 1)
    await phone.box.ok("diary", "edit", "1", "--note", "Newer")
    #expect(await phone.post("/viewing", form.merging(["rating": "3"]) { $1 }).status == 303)
    #expect(try phone.viewings == [Viewing(id: 1, date: CalendarDate("2019"), rating: Rating(stars: 3), note: "Newer")])
  }

  @Test func `two edits of one review are both shown, and neither is lost`() async throws {
    await phone.box.ok("watch", "Alien", "--note", "First")
    let form = try phone.form(ofViewing: 1)
    await phone.box.ok("diary", "edit", "1", "--note", "From the desk")
    let response = await phone.post("/viewing", form.merging(["note": "From the phone"]) { $1 })
    #expect(response.status == 409)
    #expect(response.text.contains(/From the desk<\/dd>[\s\S]*From the phone<\/textarea>/))
    #expect(await phone.post("/unlog", form).status == 409)
    #expect(try phone.viewings.map(\.note) == ["From the desk"])
  }

  @Test func `an edit of a viewing that was removed keeps its text`() async throws {
    await phone.box.ok("watch", "Alien")
    let form = try phone.form(ofViewing: 1)
    await phone.post("/unlog", form)
    #expect(try phone.viewings == [])
    #expect(await phone.post("/viewing", form.merging(["note": "Kept"]) { $1 }).text.contains("Kept</textarea>"))
  }

  @Test func `undo takes back only the step that was shown`() async throws {
    await phone.post("/log", entry)
    await phone.box.ok("rate", "Heat", "5")
    #expect(await phone.post("/undo", ["step": "1"]).status == 409)
    #expect(await phone.post("/undo", ["step": "2"]).status == 303)
    #expect(try phone.box.state().records.keys.sorted() == [alien.id])
  }

  @Test func `a viewing that a source brought waits on the home page, one tap from its stars`() async throws {
    let day = CalendarDate(phone.box.now)
    await phone.box.ok("source", "add", "file", phone.box.write("log.txt", "\(day) Alien (1979)\n\(day) Heat (1995)\n"))
    await phone.box.ok("sync")
    #expect(await phone.get("/").text.contains("4.5 stars for Alien (1979)"))
    let ids = try phone.app.services.viewingsToRate(limit: 5).sorted(on: \.film.title).map { String($0.viewing.id) }
    await phone.post("/rate", ["id": ids[0], "rating": "4.5"])
    await phone.post("/rate", ["id": ids[1], "skip": "yes"])
    #expect(try phone.box.state().records.compactMapValues(\.rating) == [alien.id: Rating(stars: 4.5)])
    #expect(await !phone.get("/").text.contains("To rate"))
    #expect(await phone.post("/rate", ["id": ids[0], "rating": "1"]).status == 409)
  }

  @Test func `lists are made, added to and removed from`() async throws {
    await phone.post("/lists", ["name": "AC/DC & more"])
    let fields = ["film": "tmdb:348", "list": "ac/dc & more", "back": Address.list("AC/DC & more").text]
    #expect(await phone.post("/add", fields).headers["Location"] == "list?name=AC%2FDC%20%26%20more&done=2")
    #expect(await phone.get("/list", ["name": "AC/DC & more"]).text.contains("<bdi>Alien</bdi>"))
    await phone.post("/remove", fields)
    #expect(try phone.box.state().customLists.values.map(\.contents.movies) == [[]])
  }

  @Test func `the shelf says whether a film is owned`() async throws {
    await phone.box.ok("own", "Alien", "--format", "4k", "--place", "Attic")
    #expect(await phone.get("/shelf", ["q": "alien"]).text.contains("4k · Attic"))
    #expect(await phone.get("/shelf", ["q": "heat ("]).text.contains("No. Nothing on your shelf"))
  }

  @Test func `a spoiler is folded on the film's page, and left out of the diary`() async throws {
    await phone.box.ok("watch", "Alien", "--note", "The *cat* lives", "--spoiler")
    #expect(
      await phone.get("/film", ["id": "tmdb:348"]).text.contains(/<details[\s\S]*<em>cat<\/em>[\s\S]*<\/details>/))
    #expect(await !phone.get("/diary").text.contains("lives"))
  }

  @Test func `a form that nobody touched has no changed field`() {
    var random = Seeded(3)
    for _ in 0..<300 {
      var viewing = Viewing(
        id: 1, date: nil, note: random.text() + "\r\n\t" + random.text(), tags: [random.text(), random.text()])
      viewing.company = [random.text()]
      let form = ViewingForm(viewing, isLiked: random.chance(2))
      let posted = Dictionary(
        uniqueKeysWithValues: ViewingForm.Field.allCases.map { ($0.rawValue, form[$0].replacing("\n", with: "\r\n")) })
      #expect(ViewingForm(posted: posted).fields(changedSince: form.fingerprint) == [])
    }
  }
}
