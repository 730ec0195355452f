import Foundation
import Platform
import TerminalKit
import Testing

@testable import MovieSwiftCore
@testable import MoviesTUI
@testable import TestSupport

@Suite(.timeLimit(.minutes(5)))
struct DraftTests {
  let box = Sandbox()
  let failure = Problem(.failed, "The disk is full.", "Make room.")

  func driver() async throws -> Driver {
    await box.ok("list", "add", "wishlist", "Alien", "Heat")
    return try await Driver(box)
  }

  /// With no effects, so that a job stays unfinished until the test ends it.
  func state(after actions: [BrowserAction]) -> BrowserState {
    let empty = BrowserState.blank
    let films = Content(films: [FilmRow(Movie(alien))])
    return ([.pageLoaded(empty.pageRequest, Answer(result: .success(films)))] + actions).reduce(empty, browserReducer)
  }

  func review(_ text: String, then key: Key) -> [BrowserAction] {
    [.pressed(.character("d")), .pressed(.paste(text)), .pressed(key)]
  }

  @Test(arguments: ["d", "E"])
  func `a form that Escape closed opens again with its text, for that film only`(key: String) async throws {
    let driver = try await driver()
    try await driver.press(key, "So tense", Key.escape, "j", key)
    #expect(driver.state.overlay?.form?.note.text == "")
    try await driver.press(Key.escape, "k", key)
    #expect(driver.state.overlay?.form?.note.text == "So tense")
    try await driver.press(Key.control("s"))
    #expect(driver.state.unsavedForms == [])
  }

  @Test func `an edited review is kept too, and one that was only looked at is no draft`() async throws {
    await box.ok("watch", "Alien", "--note", "Tense")
    let driver = try await Driver(box)
    try await driver.press(Key.tab, "j", Key.tab, "E", Key.escape)
    #expect(driver.state.unsavedForms == [])
    try await driver.press("E", " and cold", Key.escape, "E", Key.control("s"))
    #expect(try box.state().records[alien.id]?.viewings.map(\.note) == ["Tense and cold"])
  }

  @Test func `a draft that is emptied is let go`() async throws {
    let driver = try await driver()
    try await driver.press("d", "No", Key.escape, "d", Key.control("u"), Key.escape)
    #expect(driver.state.unsavedForms == [])
  }

  @Test func `a save that fails behind another form keeps both texts`() {
    let state = state(
      after: review("First", then: .control("s")) + review("Second", then: .end) + [
        .jobFinished(id: 1, .failure(failure))
      ])
    #expect(state.unsavedForms.map(\.note.text) == ["First", "Second"])
  }

  @Test func `a failure on the way out keeps the text of the saves behind it`() {
    let state = state(
      after: review("First", then: .control("s")) + review("Second", then: .control("s")) + [
        .pressed(.character("q")), .jobFinished(id: 1, .failure(failure)),
      ])
    #expect(Set(state.unsavedForms.map(\.note.text)) == ["First", "Second"])
  }

  @Test func `a long paste goes in whole`() {
    let text = String(repeating: "Long. ", count: 30_000)
    #expect(state(after: review(text, then: .end)).overlay?.form?.note.text == text)
  }

  @Test func `a paste that is too long is refused aloud`() {
    let text = String(repeating: "a", count: TextField.mostBytes + 1)
    #expect(state(after: review("", then: .paste(text))).status?.text.contains("1,048,576 bytes") == true)
  }

  @Test func `no key changes the collection with Alt, in a window too small to show it, or after quitting`() {
    let keys = Binding.all.flatMap(\.keys)
    let presses = keys.map(BrowserAction.pressed)
    #expect(state(after: keys.map { .pressed(.alt($0)) }) == state(after: []))
    #expect(state(after: [.resized(TerminalSize(columns: 20, rows: 5))] + presses).jobs == [])
    #expect(state(after: [.pressed(.character("q"))] + presses).jobs == [])
  }

  @Test func `the text goes to the next folder where the first can't take it`() throws {
    let file = DraftFile(folders: [box.home + "/missing", box.home], today: CalendarDate(box.now))
    let notice = file.close(with: state(after: review("So tense", then: .escape)).unsavedForms)
    let path = try #require(notice.last?.text)
    #expect(try String(contentsOfFile: path, encoding: .utf8) == "Review of Alien (1979) · today\n\nSo tense\n")
  }

  @Test func `the text is shown where no folder can take it`() {
    let file = DraftFile(folders: [box.home + "/missing"], today: CalendarDate(box.now))
    #expect(file.close(with: state(after: review("So tense", then: .escape)).unsavedForms).contains("So tense"))
  }

  static let typing: String = """
    movies list add wishlist Alien >/dev/null 2>&1
    unsaved() { cat .local/share/movies/movies-unsaved-* 2>/dev/null | grep -q "$1"; }
    ended() { ! ps -o stat= -p $(cat pid) | grep -qv Z; }
    keys 'sh -c "echo \\$\\$ > pid; exec movies"; echo status$?' Enter; see 'Alien'
    keys d 'So tense'; see 'So tense'
    """

  @Test(arguments: [
    "keys C-c; see status0", "keys Escape; see 'Not saved'; keys q; see status0",
    "kill -TERM $(cat pid); see status143", "kill -HUP $(cat pid); see status129",
    "keys C-z; see Stopped; kill -TERM $(cat pid); kill -CONT $(cat pid)",
  ])
  func `a browser that ends with unsaved text names a private file that holds it`(ending: String) async {
    let output = await box.drive(
      """
      \(Self.typing)
      \(ending); see 'had not saved'; await ended
      file=$(t capture-pane -pJ | grep -o '/.*movies-unsaved-.*txt'); ls -l "$file" | cut -c1-10; tail -1 "$file"
      """)
    #expect(output.out == "-rw-------\nSo tense\n")
  }

  @Test(arguments: ["t kill-pane", "await unsaved 'So tense'; kill -KILL $(cat pid)"])
  func `text that a closed terminal or a kill left is named by the next browser`(ending: String) async {
    let output = await box.drive(
      """
      \(Self.typing)
      t new-window -d "PATH='$PATH' PS1='ready> ' bash --norc"
      \(ending); await ended; unsaved 'So tense' || exit 1
      t select-window -t :1; see 'ready>'; keys movies Enter; see 'Unsaved text is in'
      """)
    #expect(output.code == 0, "\(output.out)")
  }

  @Test func `a review that is edited with Alt keys and saved leaves no file behind`() async throws {
    let output = await box.drive(
      """
      \(Self.typing)
      await unsaved 'So tense'
      keys M-BSpace cold M-Enter M-w M-b 'very ' M-f '!' C-s; see Logged
      keys q; see status0; ! unsaved .
      """)
    #expect(output.code == 0, "\(output.out)")
    #expect(try box.state().records[alien.id]?.viewings.map(\.note) == ["So very cold!"])
  }
}
