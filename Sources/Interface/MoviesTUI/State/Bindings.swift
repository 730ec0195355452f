import MovieSwiftCore
import Platform
import TerminalKit

/// A key, declared once. The reducer, the footer and the help all read this table, so they agree.
struct Binding: Sendable {
  let keys: [Key]
  let label: String
  let meaning: String
  /// One word for the footer. Nil for a key that only the help shows.
  let hint: String?
  let applies: @Sendable (BrowserState) -> Bool
  let perform: @Sendable (inout BrowserState) -> Void

  private init(
    _ label: String, _ keys: [Key]? = nil, _ meaning: String, hint: String? = nil,
    when applies: @escaping @Sendable (BrowserState) -> Bool = { _ in true },
    perform: @escaping @Sendable (inout BrowserState) -> Void
  ) {
    self.label = label
    self.meaning = meaning
    self.hint = hint
    self.applies = applies
    self.perform = perform
    self.keys = keys ?? label.map(Key.character)
  }

  /// Where two share a key, the first that applies has it.
  static let groups: [(title: String, bindings: [Binding])] = [
    ("In the deck", deck), ("Matching", matching), ("In the side bar", onList), ("Moving", moving),
    ("Your films", marking), ("Lists", listing),
    ("Going deeper", exploring), ("And", general),
  ]

  static let all: [Binding] = groups.flatMap(\.bindings)

  private static let hasFilm: @Sendable (BrowserState) -> Bool = { $0.page.film != nil || !$0.page.ticked.isEmpty }
  private static let hasList: @Sendable (BrowserState) -> Bool = { $0.listInHand != nil }
  private static let hasRows: @Sendable (BrowserState) -> Bool = { $0.page.isFilmTable && $0.page.count > 0 }
  private static let inDeck: @Sendable (BrowserState) -> Bool = {
    $0.page.source == .discover && $0.page.content.value?.deck != nil
  }
  private static let canReorder: @Sendable (BrowserState) -> Bool = {
    $0.page.ownList != nil && $0.page.order == Ordering() && $0.page.filter.isEmpty && $0.page.count > 1
      && $0.page.ticked.isEmpty
  }

  private static let deck: [Binding] = [
    Binding("w", nil, "want it", hint: "want", when: inDeck) { $0.enqueue(.decide(.want)) },
    Binding("s", nil, "seen it", hint: "seen", when: inDeck) { $0.enqueue(.decide(.seen)) },
    Binding("space", [.character(" ")], "skip it", hint: "skip", when: inDeck) { $0.enqueue(.decide(.skip)) },
    Binding("u", nil, "take that back", hint: "undo", when: inDeck) { $0.enqueue(.takeBack) },
  ]

  private static let matching: [Binding] = [
    Binding(
      "enter", [.enter], "it is this film", hint: "this one",
      when: { $0.doubtful != nil && $0.page.film != nil && $0.focus == .page },
      perform: { $0.answerMatch($0.page.film) }),
    Binding(
      "x", nil, "it is none of them", hint: "none", when: { $0.doubtful != nil && $0.focus == .page },
      perform: { $0.answerMatch(nil) }),
  ]

  private static let onList: [Binding] = [
    Binding("r", nil, "rename the list", hint: "rename", when: hasList) { state in
      state.listInHand.map { state.ask(.renaming($0), text: $0.name) }
    },
    Binding("x", [.character("x"), .delete], "delete the list", hint: "delete", when: hasList) { state in
      state.overlay = state.listInHand.map { .menu(Menu(title: $0.name, choices: [.delete($0)])) }
    },
  ]

  private static let moving: [Binding] = [
    Binding("↓ j", [.down, .character("j")], "down") { $0.move(rows: 1) },
    Binding("↑ k", [.up, .character("k")], "up") { $0.move(rows: -1) },
    Binding("← h", [.left, .character("h")], "left, or back") { $0.moveLeft() },
    Binding("→ l", [.right, .character("l")], "right, or open") { $0.moveRight() },
    Binding("pgdn ^D", [.pageDown, .control("d"), .control("f")], "a screen down") { $0.move(rows: Geometry($0).down) },
    Binding("pgup ^U", [.pageUp, .control("u"), .control("b")], "a screen up") { $0.move(rows: -Geometry($0).down) },
    Binding("home g", [.home, .character("g")], "the top") { $0.move(rows: -1 << 40) },
    Binding("end G", [.end, .character("G")], "the end") { $0.move(rows: 1 << 40) },
    Binding(
      "enter", [.enter], "open", hint: "open", when: { $0.focus == .sidebar || $0.page.count > 0 },
      perform: { $0.open() }),
    Binding(
      "esc", [.escape, .backspace], "back", hint: "back",
      when: { $0.pages.count > 1 || !$0.page.filter.isEmpty || !$0.page.ticked.isEmpty }, perform: { $0.back() }),
    Binding("/", nil, "search", hint: "search") { $0.startSearch() },
    Binding(
      "tab", [.tab, .backTab], "to the side bar", hint: "side bar", when: { $0.focus == .page },
      perform: { $0.focus = .sidebar }),
    Binding("tab", [.tab, .backTab], "and back", hint: "films") { $0.focus = .page },
  ]

  private static let marking: [Binding] = [
    Binding("w", nil, "want it, or no longer", hint: "want", when: hasFilm) {
      $0.enqueue(.toggle($0.targets, list: BuiltInList.wishlist.rawValue))
    },
    Binding("s", nil, "seen it, or not", hint: "seen", when: hasFilm) {
      $0.enqueue(.toggle($0.targets, list: BuiltInList.seen.rawValue))
    },
    Binding("r", nil, "rate", hint: "rate", when: hasFilm) {
      $0.ask(.rating($0.targets))
    },
    Binding("d", nil, "log a viewing", hint: "log", when: hasFilm) { $0.ask(.viewing($0.targets)) },
    Binding("E", nil, "edit the viewing", hint: "edit", when: { $0.page.viewing != nil }, perform: { $0.edit() }),
    Binding("E", nil, "or your note on the film", when: hasFilm) { $0.edit() },
    Binding("L", nil, "like it, or no longer", when: hasFilm) {
      $0.enqueue(.toggle($0.targets, list: BuiltInList.liked.rawValue))
    },
    Binding(
      "space", [.character(" ")], "select, to act on several", when: hasRows
    ) { $0.tick() },
    Binding("A", nil, "select all, or none", when: hasRows) { $0.tickAll() },
    Binding("u", nil, "undo", hint: "undo") { $0.enqueue(.travel(back: true)) },
    Binding(
      "U ^R", [.character("U"), .control("r")], "redo", when: { !inDeck($0) },
      perform: { $0.enqueue(.travel(back: false)) }),
  ]

  private static let listing: [Binding] = [
    Binding("a", nil, "add to a list, or take off", hint: "list", when: hasFilm) { $0.openListMenu() },
    Binding(
      "x", [.character("x"), .delete], "remove from this page", hint: "remove",
      when: { ($0.page.ownList != nil || $0.page.source == .diary) && $0.page.count > 0 && $0.focus == .page },
      perform: { $0.remove() }),
    Binding("n", nil, "make a list") { $0.ask(.newList($0.page.tickedFilms)) },
    Binding("J", nil, "move down, if unsorted", when: canReorder) { $0.nudge(by: 1) },
    Binding("K", nil, "move up, if unsorted", when: canReorder) { $0.nudge(by: -1) },
    Binding(
      "o", nil, "sort; again to reverse", hint: "sort",
      when: { $0.page.source.list != nil || $0.page.source == .search }, perform: { $0.openSortMenu() }),
    Binding(
      "f", nil, "filter by a query", hint: "filter", when: { $0.page.source.list != nil || $0.page.source == .diary },
      perform: { $0.startFilter() }),
    Binding(
      "p", nil, "posters, or the table", hint: "posters", when: { $0.page.isFilmTable && $0.drawsPictures },
      perform: {
        $0.showsWall.toggle()
      }),
  ]

  private static let exploring: [Binding] = [
    Binding("c", nil, "cast and crew", hint: "cast", when: hasFilm) { $0.push(Source.cast) },
    Binding("m", nil, "more like it", hint: "similar", when: hasFilm) { $0.push(Source.similar) },
    Binding("e", nil, "its series", hint: "series", when: hasFilm) { $0.push(Source.series) },
    Binding("v", nil, "reviews", hint: "reviews", when: hasFilm) { $0.push(Source.reviews) },
    Binding("t", nil, "open the trailer", hint: "trailer", when: hasFilm) { state in
      state.page.film.map { state.enqueue(.openTrailer($0)) }
    },
    Binding(
      "F", nil, "follow them, or no longer", hint: "follow", when: { $0.page.person != nil },
      perform: { state in
        state.page.person.map { state.enqueue(.toggleFollowing($0)) }
      }),
  ]

  private static let general: [Binding] = [
    Binding("R", nil, "try again") { $0.retry() },
    Binding("?", nil, "these keys") { $0.overlay = .help(offset: 0) },
    Binding("q", nil, "quit") { $0.exit = .quit },
  ]
}
