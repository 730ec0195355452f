import MovieSwiftCore
import Platform
import TerminalKit

/// A key and what it does. The reducer, the footer and the help all read the same bindings, so they agree.
struct Binding: Sendable {
  typealias Condition = @Sendable (BrowserState) -> Bool

  let keys: [Key]
  let label: String
  let meaning: String
  /// The footer's word for the key, or nil if only the help lists it.
  let hint: String?
  /// Whether the key is also typed into the field that it opens.
  let startsTyping: Bool
  let applies: Condition
  let perform: @Sendable (inout BrowserState) -> Void

  /// If `keys` is nil, each character of `label` is a key.
  private init(
    _ label: String, _ keys: [Key]? = nil, _ meaning: String, hint: String? = nil, startsTyping: Bool = false,
    when applies: @escaping Condition = { _ in true },
    perform: @escaping @Sendable (inout BrowserState) -> Void
  ) {
    self.label = label
    self.meaning = meaning
    self.hint = hint
    self.startsTyping = startsTyping
    self.applies = applies
    self.perform = perform
    self.keys = keys ?? label.map(Key.character)
  }

  /// The bindings under their titles in the help. If two share a key, the first one that applies wins.
  static let groups: [(title: String, bindings: [Binding])] = [
    ("On Home", onHome), ("In the deck", deck), ("Picking one", picking), ("Matches to check", matching),
    ("In the side bar", onList),
    ("Among the tags", onTag), ("Goals and company", onGoalOrCompanion), ("Moving", moving), ("Your films", marking),
    ("Lists", listing),
    ("Going deeper", exploring), ("The window", window), ("And", general),
  ]

  static let all: [Binding] = groups.flatMap(\.bindings)

  private static let hasFilm: Condition = { state in state.page.film != nil || !state.page.ticked.isEmpty }
  private static let hasList: Condition = { state in state.listInHand != nil }
  private static let hasRows: Condition = { state in state.page.isFilmTable && state.page.count > 0 }
  private static let hasPerson: Condition = { state in state.page.person != nil }
  private static let inDeck: Condition = { state in
    state.page.source == .discover && state.page.content.value?.deck != nil
  }
  private static let isMatching: Condition = { state in
    (state.doubtful != nil || state.correcting != nil) && state.focus == .page
  }
  private static let isOwned: Condition = { state in state.profile?.copies.isEmpty == false && hasFilm(state) }
  private static let isReviewing: Condition = { state in state.unconfirmed != nil }
  private static let hasUnconfirmedRows: Condition = { state in state.page.unconfirmed != nil }
  private static let hasCandidate: Condition = { state in isMatching(state) && state.page.film != nil }
  private static let canOpen: Condition = { state in
    state.focus == .sidebar || (state.page.count > 0 && !state.page.isText)
  }
  private static let canGoBack: Condition = { state in
    state.pages.count > 1 || !state.page.filter.isEmpty || !state.page.ticked.isEmpty
  }
  private static let canRemove: Condition = { state in
    let isOwnPage = state.page.ownList != nil || state.page.source == .diary
    return isOwnPage && state.page.count > 0 && state.focus == .page
  }
  private static let canSend: Condition = { state in
    state.page.ownList != nil && state.page.count > 0 && state.focus == .page
  }
  private static let canReorder: Condition = { state in
    let page = state.page
    return canSend(state) && page.showsListAsKept && page.count > 1 && page.ticked.isEmpty
  }
  private static let canSort: Condition = { state in
    let source = state.page.source
    return source.list != nil || source.isPerson || [.search, .diary, .owned].contains(source)
  }
  private static let canFilter: Condition = { state in
    let source = state.page.source
    if source.isFriend { return true }
    return source.list != nil || source.isPerson || [.diary, .owned, .pick, .recommended, .stats].contains(source)
  }
  private static let hasTag: Condition = { state in state.page.tag != nil && state.focus == .page }
  private static let inSearch: Condition = { state in state.page.source == .search }
  private static let inSearchWithoutTMDB: Condition = { state in inSearch(state) && !state.canAskTMDB }
  private static let inChart: Condition = { state in state.page.source.isChart }
  private static let hasNews: Condition = { state in state.page.home?.news.isEmpty == false }
  private static let hasViewingToRate: Condition = { state in
    state.page.homeRow?.section == .toRate && state.focus == .page
  }
  private static let inPick: Condition = { state in state.page.source == .pick }
  private static let inStats: Condition = { state in state.page.source == .stats }
  private static let inGoals: Condition = { state in state.page.source == .goals }
  private static let hasGoal: Condition = { state in state.page.goal != nil && state.focus == .page }
  private static let hasFriend: Condition = { state in state.page.companion?.friendName != nil }
  private static let inComparison: Condition = { state in state.page.source.isFriend }
  private static let canPickWithFriend: Condition = { state in
    inPick(state) && (state.page.facet != nil || state.page.content.value?.facets.isEmpty == false)
  }
  private static let canRead: Condition = { state in
    guard !state.page.source.isOwnReviews else { return false }
    return state.page.viewing != nil || state.viewingsInView.contains { viewing in viewing.note != nil }
  }
  private static let hasSpoiler: Condition = { state in
    state.page.isText && state.viewingsInView.contains { viewing in viewing.isSpoiler && viewing.note != nil }
  }
  private static let hasOwnFilm: Condition = { state in state.ownFilm != nil }
  private static let canWriteBlurb: Condition = { state in state.page.rankedList != nil && state.page.film != nil }
  private static let onPerson: Condition = { state in state.page.source.isPerson }
  private static let canShowWall: Condition = { state in state.page.isFilmTable && state.drawsPictures }

  /// More rows than any page has, so a move this far reaches either end.
  private static let allTheWay: Int = 1 << 40

  private static let onHome: [Binding] = [
    Binding("N", nil, "mark the news read", hint: "mark read", when: hasNews) { $0.markNewsRead() },
    Binding("x", nil, "skip a viewing to rate", hint: "skip", when: hasViewingToRate) { $0.skipRating() },
  ]

  private static let deck: [Binding] = [
    Binding("w", nil, "want it", hint: "want", when: inDeck) { $0.enqueue(.decide(.want)) },
    Binding("s", nil, "seen it", hint: "seen", when: inDeck) { $0.enqueue(.decide(.seen)) },
    Binding("space", [.character(" ")], "skip it", hint: "skip", when: inDeck) { $0.enqueue(.decide(.skip)) },
    Binding("u", nil, "take that back", hint: "undo", when: inDeck) { $0.enqueue(.takeBack) },
  ]

  private static let picking: [Binding] = [
    Binding("space", [.character(" ")], "another", hint: "another", when: inPick) { $0.pickAnother() },
    Binding("F", nil, "pick with a friend", hint: "with a friend", when: canPickWithFriend) { state in
      state.pickFacet(titled: "Pick a film with", orNone: "nobody")
    },
  ]

  private static let onTag: [Binding] = [
    Binding("r", nil, "rename or merge the tag", hint: "rename", when: hasTag) { state in
      if let tag = state.page.tag { state.ask(.tagName(tag.name), text: tag.name) }
    },
    Binding("x", [.character("x"), .delete], "remove it", hint: "remove", when: hasTag) { $0.askToRemoveTag() },
  ]

  private static let onGoalOrCompanion: [Binding] = [
    Binding("n", nil, "add a goal", hint: "new goal", when: inGoals) { state in
      state.overlay = .shortForm(ShortForm(newGoalIn: state.today.year))
    },
    Binding("E", nil, "change it", hint: "change", when: hasGoal) { state in
      if let progress = state.page.goal { state.overlay = .shortForm(ShortForm(changing: progress.goal)) }
    },
    Binding("x", [.character("x"), .delete], "remove it", hint: "remove", when: hasGoal) { $0.askToRemoveGoal() },
    Binding("c", nil, "compare with a kept friend", hint: "compare", when: hasFriend) { $0.compareWithFriend() },
    Binding("C", nil, "only one part of that", hint: "part", when: inComparison) { state in
      state.pickFacet(titled: "Show one part", orNone: "Every part")
    },
  ]

  private static let matching: [Binding] = [
    Binding("enter", [.enter], "it is this film", hint: "this one", when: hasCandidate) { state in
      state.answerMatch(state.page.film)
    },
    Binding("x", nil, "it is none of them", hint: "none", when: isMatching) { $0.answerMatch(nil) },
    Binding("y", nil, "confirm it, or all selected", hint: "it is right", when: isReviewing) { $0.confirm() },
    Binding("A", nil, "select all, to confirm them", hint: "all", when: hasUnconfirmedRows) { $0.tickAll() },
    Binding("n", nil, "search for the right film", hint: "find another", when: isReviewing) { state in
      if let match = state.unconfirmed { state.pages.append(Page(.correction(match))) }
    },
  ]

  private static let onList: [Binding] = [
    Binding("r", nil, "rename the list", hint: "rename", when: hasList) { state in
      if let list = state.listInHand { state.ask(.listName(list), text: list.name) }
    },
    Binding("x", [.character("x"), .delete], "delete the list", hint: "delete", when: hasList) {
      $0.askToDeleteList()
    },
  ]

  private static let moving: [Binding] = [
    Binding("↓ j", [.down, .character("j")], "down") { $0.move(rows: 1) },
    Binding("↑ k", [.up, .character("k")], "up") { $0.move(rows: -1) },
    Binding("← h", [.left, .character("h")], "left, or back") { $0.moveLeft() },
    Binding("→ l", [.right, .character("l")], "right, or open") { $0.moveRight() },
    Binding("pgdn ^D", [.pageDown, .control("d"), .control("f")], "a screen down") { state in
      state.move(rows: Geometry(state).down)
    },
    Binding("pgup ^U", [.pageUp, .control("u"), .control("b")], "a screen up") { state in
      state.move(rows: -Geometry(state).down)
    },
    Binding("home g", [.home, .character("g")], "the top") { $0.move(rows: -allTheWay) },
    Binding("end G", [.end, .character("G")], "the end") { $0.move(rows: allTheWay) },
    Binding("enter", [.enter], "open", hint: "open", when: canOpen) { $0.open() },
    Binding("esc", [.escape, .backspace], "back", hint: "back", when: canGoBack) { $0.back() },
    Binding("/", nil, "search", hint: "search") { $0.startSearch() },
    Binding(":", nil, "go to a list or a page") { $0.pickPage() },
    Binding(
      "tab", [.tab, .backTab], "to the side bar", hint: "side bar", when: { $0.focus == .page },
      perform: { $0.focus = .sidebar }),
    Binding("tab", [.tab, .backTab], "and back", hint: "films") { $0.focus = .page },
  ]

  private static let marking: [Binding] = [
    Binding("w", nil, "want it, or no longer", hint: "want", when: hasFilm) { $0.toggle(.wishlist) },
    Binding("s", nil, "seen it, or not", hint: "seen", when: hasFilm) { $0.toggle(.seen) },
    Binding("r", nil, "rate", hint: "rate", when: hasFilm) { $0.askForStars() },
    Binding("d", nil, "log a viewing", hint: "log", when: hasFilm) { $0.log() },
    Binding("E", nil, "edit the viewing", hint: "edit", when: { $0.page.viewing != nil }, perform: { $0.edit() }),
    Binding("E", nil, "or its blurb on this list", hint: "blurb", when: canWriteBlurb) { $0.edit() },
    Binding("E", nil, "or your note on the film", when: hasFilm) { $0.edit() },
    Binding("D", nil, "describe your own film", hint: "describe", when: hasOwnFilm) { state in
      if let movie = state.ownFilm { state.overlay = .shortForm(ShortForm(describing: movie)) }
    },
    Binding("L", nil, "like it, or no longer", when: hasFilm) { $0.toggle(.liked) },
    Binding("O", nil, "add a copy that you own", when: hasFilm) { state in state.ask(.copy(state.targets)) },
    Binding("B", nil, "lend it, or get it back", hint: "lend", when: isOwned) { $0.lendOrGetBack() },
    Binding("P", nil, "play it", hint: "play", when: isOwned) { $0.exit = .player },
    Binding("+", nil, "keep a film by its title", hint: "keep by title", when: inSearchWithoutTMDB) {
      $0.askForFilmByTitle()
    },
    Binding("+", nil, "or add your own film", hint: "your own film", when: inSearch) { $0.askForFilmByTitle() },
    Binding("space", [.character(" ")], "select, to act on several", when: hasRows) { $0.tick() },
    Binding("A", nil, "select all, or none", when: hasRows) { $0.tickAll() },
    Binding("u", nil, "undo", hint: "undo") { $0.enqueue(.undo(agreed: nil)) },
    Binding(
      "U ^R", [.character("U"), .control("r")], "redo", when: { !inDeck($0) },
      perform: { $0.enqueue(.redo) }),
  ]

  private static let listing: [Binding] = [
    Binding("a", nil, "add to a list, or take off", hint: "list", when: hasFilm) { $0.pickList() },
    Binding("x", [.character("x"), .delete], "remove from this page", hint: "remove", when: canRemove) { $0.remove() },
    Binding("n", nil, "make a list") { state in state.ask(.newList(state.page.tickedFilms)) },
    Binding("M", nil, "pick up, carry and drop", hint: "move", when: canReorder) { $0.pickUp() },
    Binding(
      "1-9", "123456789".map(Key.character), "send to a place", hint: "to place", startsTyping: true, when: canSend
    ) {
      $0.askPosition()
    },
    Binding("J", nil, "move down, if unsorted", when: canReorder) { $0.nudge(by: 1) },
    Binding("K", nil, "move up, if unsorted", when: canReorder) { $0.nudge(by: -1) },
    Binding("o", nil, "sort; again to reverse", hint: "sort", when: canSort) { $0.pickOrder() },
    Binding("f", nil, "filter by a query", hint: "filter", when: canFilter) { $0.startFilter() },
  ]

  /// These avoid the bracket keys, which soon after Escape would be read as the start of a control sequence.
  private static let window: [Binding] = [
    Binding("p", nil, "posters, or the table", hint: "posters", when: canShowWall) { $0.showsWall.toggle() },
    Binding("<", nil, "hide or show the side bar") { $0.toggleSidebar() },
    Binding(">", nil, "hide or show the details", when: { $0.page.canShowDetails }, perform: { $0.toggleDetail() }),
  ]

  private static let exploring: [Binding] = [
    Binding("c", nil, "cast and crew", hint: "cast", when: hasFilm) { $0.push(Source.cast) },
    Binding("m", nil, "more like it", hint: "similar", when: hasFilm) { $0.push(Source.similar) },
    Binding("e", nil, "its series", hint: "series", when: hasFilm) { $0.push(Source.series) },
    Binding("V", nil, "read your review", hint: "read", when: canRead) { $0.readOwnReviews() },
    Binding("z", nil, "unfold or fold a spoiler", hint: "spoiler", when: hasSpoiler) { $0.page.showsSpoilers.toggle() },
    Binding("v", nil, "TMDB's reviews", hint: "TMDB's reviews", when: hasFilm) { $0.push(Source.reviews) },
    Binding("W", nil, "where to watch it", hint: "where", when: hasFilm) { $0.push(Source.offers) },
    Binding("t", nil, "open the trailer", hint: "trailer", when: hasFilm) { state in
      if let film = state.page.film { state.enqueue(.openTrailer(film)) }
    },
    Binding("C", nil, "another of TMDB's charts", hint: "other charts", when: inChart) { $0.pickChart() },
    Binding("C", nil, "only one of their roles", hint: "role", when: onPerson) { state in
      state.pickFacet(titled: "Show the films as", orNone: "every role")
    },
    Binding("y", nil, "the statistics of one year", hint: "year", when: inStats) { state in
      state.pickFacet(titled: "Show the statistics of", orNone: "every year")
    },
    Binding("F", nil, "follow them, or no longer", hint: "follow", when: hasPerson) { state in
      if let person = state.page.person { state.enqueue(.toggleFollowing(person)) }
    },
  ]

  private static let general: [Binding] = [
    Binding("R", nil, "try again") { $0.retry() },
    Binding("?", nil, "these keys") { $0.overlay = .help(offset: 0) },
    Binding("q", nil, "quit") { $0.exit = .quit },
  ]
}
