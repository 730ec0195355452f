import Foundation
import Platform
import TerminalKit
import Testing

@testable import MovieSwiftCore
@testable import MoviesTUI
@testable import TestSupport

@Suite(.timeLimit(.minutes(5)))
struct DiaryFormTests {
  let box = Sandbox()
  let save = Key.control("s")

  func viewings(of film: MovieID = alien.id) throws -> [Viewing] { try box.state().records[film]?.viewings ?? [] }

  @Test func `a whole entry is one step for undo`() async throws {
    await box.ok("watch", "Heat", "--tag", "Cinema")
    await box.ok("list", "add", "wishlist", "Alien")
    let before = try box.state()
    let driver = try await Driver(box)
    try await driver.press("d", "Cold.", Key.enter, Key.enter, "And long.", Key.tab, "4", Key.right, Key.tab)
    try await driver.press("last friday", Key.tab, "cin", Key.tab, "with Sam", Key.tab, Key.tab, " ", Key.tab, " ")
    #expect(driver.screen.contains("Friday 13 March 2026"))
    try await driver.press(Key.enter)
    let expected = Viewing(
      id: 2, date: CalendarDate("2026-03-13"), rating: Rating(stars: 4.5), isRewatch: true, note: "Cold.\n\nAnd long.",
      tags: ["Cinema", "with Sam"])
    #expect(try viewings() == [expected])
    #expect(try box.state().liked.contains(alien.id))
    try await driver.press("u")
    #expect(try box.state() == before)
  }

  @Test func `with no note, Enter logs at once`() async throws {
    await box.ok("list", "add", "wishlist", "Alien")
    try await Driver(box).press("d", Key.enter)
    #expect(try viewings().map(\.date) == [CalendarDate(box.now)])
  }

  @Test(arguments: [true, false])
  func `a film that was seen before is offered as a rewatch`(accepts: Bool) async throws {
    await box.ok("rate", "Alien", "4")
    box.now += 86_400
    let driver = try await Driver(box)
    try await driver.press(":seen", Key.enter, "d")
    #expect(driver.screen.contains("[x] Rewatch"))
    if !accepts { try await driver.press(Key.backTab, Key.backTab, Key.backTab, " ") }
    try await driver.press(save)
    #expect(try viewings().map(\.isRewatch) == [accepts])
  }

  @Test func `an edit can take the like away, and keeps a tag that has a comma`() async throws {
    await box.ok("watch", "Alien", "--like")
    let library = try Library(path: box.libraryPath)
    var viewing = try viewings()[0]
    viewing.tags = ["Odeon, Leeds"]
    try library.makeStore().dispatch(.editViewing(viewing, of: alien.id))
    let driver = try await Driver(box)
    try await driver.press(":diary", Key.enter, "E", Key.tab, Key.tab, Key.tab, "35mm", Key.tab, Key.tab, " ", save)
    #expect(try viewings().map(\.tags) == [["Odeon, Leeds", "35mm"]])
    #expect(try box.state().liked.entries == [])
  }

  @Test func `a draft keeps every field, until it is discarded on purpose`() async throws {
    await box.ok("list", "add", "wishlist", "Alien")
    let driver = try await Driver(box)
    try await driver.press("d", Key.tab, "3", Key.escape, "d", Key.control("x"), Key.escape)
    #expect(driver.state.overlay?.form?.stars.text == "3")
    try await driver.press(Key.control("x"), Key.enter, "d")
    #expect(driver.state.overlay?.form?.stars.text == "")
  }

  /// The keys that go from the review to the company, type `names`, and tick the spoiler and private boxes.
  func fillInCompanyAndMarks(_ names: String, on driver: Driver) async throws {
    try await driver.press(Key.tab, Key.tab, Key.tab, Key.tab, names, Key.down, Key.tab, Key.tab, " ", Key.tab, " ")
  }

  @Test func `company is completed, and keeps the spelling that it has`() async throws {
    await box.ok("watch", "Heat", "--with", "Samira", "--with", "Kim")
    await box.ok("list", "add", "wishlist", "Alien")
    let driver = try await Driver(box)
    try await driver.press("d", Key.tab, Key.tab, Key.tab, Key.tab, "sam", Key.tab, "kim, Jo", save)
    #expect(try viewings().map(\.company) == [["Samira", "Kim", "Jo"]])
  }

  @Test func `company and marks outlast a draft, and an edit of the review`() async throws {
    await box.ok("list", "add", "wishlist", "Alien")
    let driver = try await Driver(box)
    try await driver.press("d", "Cold.")
    try await fillInCompanyAndMarks("Sam", on: driver)
    try await driver.press(Key.escape, "d", save, ":diary", Key.enter, "E", " Long.", save)
    let viewing = try #require(viewings().first)
    #expect(viewing.note == "Cold. Long.")
    #expect(viewing.company == ["Sam"])
    #expect(viewing.isSpoiler)
    #expect(viewing.isPrivate)
  }

  @Test func `an edit can take the company and the marks away`() async throws {
    await box.ok("watch", "Alien", "--with", "Sam", "--spoiler", "--private")
    let driver = try await Driver(box)
    try await driver.press(":diary", Key.enter, "E", Key.tab, Key.tab, Key.tab, Key.tab, Key.control("u"))
    try await driver.press(Key.tab, Key.tab, Key.tab, " ", Key.tab, " ", save)
    #expect(try viewings() == [Viewing(id: 1, date: CalendarDate(box.now))])
  }

  @Test func `the text of a draft says that it is private`() async throws {
    await box.ok("list", "add", "wishlist", "Alien")
    let driver = try await Driver(box)
    try await driver.press("d", "Cold.")
    try await fillInCompanyAndMarks("Sam", on: driver)
    let expected = "Review of Alien (1979) · today · with Sam · spoiler · private\n\nCold.\n"
    #expect(driver.state.unsavedForms.map(\.transcript) == [expected])
  }

  @Test(arguments: [(1, "Stars"), (4, "With"), (6, "Rewatch"), (8, "Private")])
  func `the field that has the focus shows in the smallest window`(tabs: Int, label: String) {
    var state = BrowserState.blank
    state.size = TerminalSize(columns: 40, rows: 8)
    state.openForm(DiaryForm(.newViewing([alien])))
    for _ in 0..<tabs { state.press(.tab) }
    #expect(frame(of: state).lines.contains { $0.text.contains(label) })
  }

  @Test func `a misspelt title is a question that Enter answers`() async throws {
    await box.ok("list", "add", "wishlist", "The Shining")
    let driver = try await Driver(box)
    try await driver.press("/", Key.paste("the shinning"))
    #expect(driver.screen.contains("Did you mean The Shining (1980)?"))
    try await driver.press(Key.enter, "d", Key.enter)
    #expect(try viewings(of: .tmdb(694)).count == 1)
  }

  @Test func `with no token, a film is added from the search`() async throws {
    let box = Sandbox(token: nil)
    let driver = try await Driver(box)
    try await driver.press("/", Key.paste("Our Wedding (2019)"), Key.enter, Key.enter, "log", Key.enter, "Rain", save)
    let record = try #require(box.state().records[.local(1)])
    #expect(record.film.label == "Our Wedding (2019)")
    #expect(record.viewings.map(\.note) == ["Rain"])
  }

  @Test func `the note goes to the user's editor and comes back`() async throws {
    await box.ok("list", "add", "wishlist", "Alien")
    box.write("edit", "printf '\\nFrom the editor.\\n' >> \"$1\"")
    box.environment["EDITOR"] = "sh \(box.home)/edit"
    let output = await box.drive(
      """
      keys movies Enter; see Alien
      keys d First. C-o; see 'From the editor.'
      keys ' More.' C-s; see Logged; keys q; see 'ready>'
      """)
    #expect(output.code == 0, "\(output.out)")
    #expect(try viewings().map(\.note) == ["First.\n\nFrom the editor. More."])
  }

  @Test func `an editor that fails leaves the note as it was`() {
    var state = BrowserState.blank
    state.openForm(DiaryForm(.note(alien), note: "Mine"))
    let actions: [BrowserAction] = [.pressed(.control("o")), .editorClosed(.failure(Problem(.failed, "No.", "Mend.")))]
    #expect(actions.reduce(state, browserReducer).overlay?.form?.note.text == "Mine")
  }

  @Test(arguments: [
    ("", nil), ("ci", "Cinema"), ("cinema", nil), ("Cinema, ci", "cine club"), ("sam", nil), ("a, WITH", "with Sam"),
  ])
  func `a tag that is begun completes to the most used that starts so`(typed: String, expected: String?) {
    var tags = TagField([])
    tags.field.press(.paste(typed))
    #expect(tags.completion(from: ["Cinema", "with Sam", "cine club"]) == expected)
  }

  @Test(arguments: 1...3 * effort)
  func `tags come out of their field as they went in`(seed: Int) {
    var random = Seeded(seed)
    for _ in 0..<200 {
      let tags = (0..<random.number(0...4)).map { "\($0)" + random.pick(["a", "b, c", "d e", "é,", "#f"]) }
      #expect(TagField(tags).tags == tags)
    }
  }
}
