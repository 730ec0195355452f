import Foundation
import MoviesCLI
import Platform
import Testing

@testable import MovieSwiftCore
@testable import MoviesTUI
@testable import TerminalKit
@testable import TestSupport

@Suite(.timeLimit(.minutes(10)))
struct WindowSizeTests {
  let box = Sandbox(tmdb: FakeAccount().tmdb)

  /// The smallest, and those on each side of a change of layout.
  static let edges: [TerminalSize] = [
    (1, 1), (2, 2), (3, 30), (19, 9), (20, 30), (39, 8), (40, 7), (40, 8), (200, 1), (80, 19), (140, 8),
  ].map { TerminalSize(columns: $0, rows: $1) }

  /// The keys that lead from the wishlist to each page, overlay and prompt. A tab is Tab, and a new line Enter.
  static let ways: [String] = [
    "", "p", "\n", "c", "c\n", "c\nC", "m", "e", "v", "W", "/alien", "/alien\n+", "?", "a", "o", "r", "dLong 千尋",
    "dLong\t\t\tcin", "ELong", "n", "f", "Mj", "pMj", "2", "<>", ":", ":diary\n", ":diary\nE", ":tags\n", ":tags\nx",
    ":stats\n", ":check\n", ":check\n\n", ":space\n\tx", ":space\n\tr", ":pick\n", ":for you\n", ":discover\n",
    ":fan\n", ":popular\n", ":diary\nV", ":stats\ny", ":space\nE", ":company\n", ":goals\n", ":goals\n\n", ":goals\nn",
    ":seen\nGD", ":home\n", ":home\nGr", ":not matched\n", ":your own\n", ":charts\nC",
  ]

  @Test func `every screen of the browser fits every window, also after scrolling`() async throws {
    await box.ok("list", "add", "wishlist", "Alien", "Spirited Away", "Amélie", "Heat")
    await box.ok("list", "add", "Space horror", "Alien", "Aliens")
    await box.ok(
      "watch", "The Shining", "--on", "2026-03-01", "--rating", "4.5", "--note", "All work", "--tag", "cinema",
      "--with", "Sam")
    await box.ok("goal", "add", "Weekly", "--count", "52")
    await box.ok("follow", "kubrick")
    await box.importing(["seen.txt": "Suspiria"])
    var random = Seeded(12)
    var titles: Set<String> = []
    for way in Self.ways {
      let driver = try await Driver(box, size: TerminalSize(columns: 80, rows: 12))
      for key in way.utf8.compactMap(Key.init(ascii:)) { try await driver.press(key) }
      titles.insert(driver.state.page.source.title)
      let scrolled = browserReducer(state: driver.state, action: .pressed(.pageDown))
      let sizes = (0..<6 * effort).map { _ in TerminalSize(columns: random.number(1...160), rows: random.number(1...40))
      }
      for size in Self.edges + sizes {
        let actions: [BrowserAction] = [
          .resized(size), .pressed(.wheel(by: 1, column: size.columns - 1, row: 0)),
        ]
        let state = actions.reduce(scrolled, browserReducer)
        let lines = frame(of: state).lines
        #expect(lines.count <= size.rows, "\(way) \(size)")
        #expect(lines.allSatisfy { $0.width <= size.columns }, "\(way) \(size)")
        #expect(state.pictureRequest.keys.allSatisfy { $0.size.rows > 0 }, "\(way) \(size)")
      }
    }
    let pages = [
      "Diary", "Stats", "To check", "Discover", "Fan club", "Search", "Cast", "Similar", "Series", "TMDB's reviews",
      "Tags",
      "Pick one", "For you", "Where to watch", "Your review", "Company", "Goals", "Weekly", "Home", "Not matched yet",
    ]
    #expect(Set(pages).subtracting(titles) == [])
  }

  /// The exit code of each command of the pinned script, on a terminal of a new size each time.
  static func exitCodes(in nextSize: () -> TerminalSize) async -> [String] {
    let box = Sandbox(tmdb: FakeAccount().tmdb)
    box.environment["EDITOR"] = "true"
    let more = ["--help", "list,add,--help", "browse,popular,--limit,3,--posters", "poster,Alien"]
    var codes: [String] = []
    for line in more + InterfaceTests.script.split(separator: "\n").map(String.init) {
      let streams = Streams(
        write: { _ in }, writeError: { _ in }, readAll: { _ in Array(FakeTMDB.token.utf8) }, ask: { _, _ in nil },
        readKey: { nil }, inputIsTerminal: line.hasPrefix("discover"), outputIsTerminal: true, errorIsTerminal: true,
        size: nextSize())
      var world = ProgramEnvironment(environment: box.environment, streams: streams, http: CurlSession.shared.send)
      world.timing = box.timing
      let words = line.components(separatedBy: ",").map { $0.replacing("~", with: box.home) }
      codes.append("\(line): \(await MoviesProgram.run(words, in: world))")
    }
    return codes
  }

  @Test func `every command ends in any window as it does in a large one`() async {
    let expected = await Self.exitCodes { TerminalSize(columns: 100, rows: 40) }
    #expect(await Self.exitCodes { TerminalSize(columns: 1, rows: 1) } == expected)
    var random = Seeded(3)
    for widest in Array(repeating: [12, 70], count: effort).joined() {
      let codes = await Self.exitCodes { TerminalSize(columns: random.number(2...widest), rows: random.number(1...12)) }
      #expect(codes == expected)
    }
  }

  @Test func `the statistics stay inside each narrow width`() async {
    await box.ok("watch", "The Shining", "--on", "2026-03-01", "--rating", "4.5")
    for columns in 1...24 {
      let output = await box.run(["stats"], columns: columns)
      #expect(output.lines.map(\.cellWidth).max() == columns)
    }
  }
}
