import MovieSwiftCore
import Platform
import TerminalKit

/// A dialog of choices, which narrow as the user types.
struct Picker: Equatable, Sendable {
  enum Choice: Equatable, Sendable {
    case list(String)
    /// Creates a list. If the name is empty, a prompt asks for one.
    case newList(String)
    case logViewing
    case editViewing(Viewing, of: Film)
    case sort(SortKey)
    case facet(Facet)
    case noFacet(label: String)
    case place(Source)

    var label: String {
      switch self {
      case .list(let name): name
      case .newList(let name): name.isEmpty ? "New list…" : "New list “\(name)”"
      case .logViewing: "Log a viewing…"
      case .editViewing(let viewing, _):
        [viewing.date?.description ?? "no date", viewing.rating?.symbols].compactMap { $0 }.joined(separator: "  ")
      case .sort(let key): key.rawValue
      case .facet(let facet): facet.label
      case .noFacet(let label): label
      case .place(let source): source.title
      }
    }
  }

  let title: String
  let all: [Choice]
  /// The films to put on the chosen list. If there are any, the picker also offers a new list.
  var films: [Film] = []
  var cursor: Int = 0
  var filter: TextField = TextField()

  /// The choices that contain every typed word. An exact match comes first, then those that start with the text.
  var choices: [Choice] {
    let typed = filter.text.trimmed
    let words = typed.split(separator: " ").map { word in Folding.key(String(word)) }
    let fitting = all.filter { choice in
      let spellings = [Folding.key(choice.label), Folding.caseless(choice.label)]
      return words.allSatisfy { word in spellings.contains { spelling in spelling.contains(word) } }
    }
    let isTaken = all.contains { choice in Folding.caseless(choice.label) == Folding.caseless(typed) }
    let newList: [Choice] = films.isEmpty || isTaken ? [] : [.newList(typed)]
    return fitting.sorted(on: { choice in Self.rank(of: choice.label, for: typed) }) + newList
  }

  private static func rank(of label: String, for typed: String) -> Int {
    if Folding.caseless(label) == Folding.caseless(typed) { return 0 }
    return Folding.key(label).hasPrefix(Folding.key(typed)) ? 1 : 2
  }
}

/// The picker's layout. Its size depends on all the choices, so that it holds still while the user narrows them.
extension Picker {
  /// The header is the filter field and the rule under it.
  private static let headerHeight: Int = 2

  func rowCount(in size: TerminalSize) -> Int {
    let mostRows = (size.rows - 5).clamped(to: 1...16)
    let newListRows = films.isEmpty ? 0 : 1
    return (all.count + newListRows).clamped(to: 1...mostRows)
  }

  func visible(in size: TerminalSize) -> Range<Int> {
    let count = choices.count
    let shown = min(count, rowCount(in: size))
    let first = (cursor - shown / 2).clamped(to: 0...count - shown)
    return first..<first + shown
  }

  /// Returns the index of the choice on a row of the screen.
  func index(atRow row: Int, in size: TerminalSize) -> Int? {
    let firstRow = Geometry.dialogTop(contentRows: Self.headerHeight + rowCount(in: size), in: size) + 1
    let shown = visible(in: size)
    let index = shown.lowerBound + row - firstRow - Self.headerHeight
    return shown.contains(index) ? index : nil
  }
}

extension BrowserState {
  mutating func press(_ key: Key, in picker: Picker) {
    var picker = picker
    let choices = picker.choices
    switch key {
    case .escape: overlay = nil
    case .enter: if let choice = choices[safe: picker.cursor] { choose(choice, for: picker.films) }
    case .click(_, let row):
      overlay = nil
      if let index = picker.index(atRow: row, in: size) { choose(choices[index], for: picker.films) }
    default:
      let typed = picker.filter.text
      picker.filter.press(key)
      let cursor = picker.filter.text == typed ? picker.cursor + (key.step ?? 0) : 0
      picker.cursor = cursor.clamped(to: 0...max(0, choices.count - 1))
      overlay = .picker(picker)
    }
  }

  mutating func pickList() {
    overlay = .picker(Picker(title: "Lists for \(targets.label)", all: lists, films: targets))
  }

  /// Asks where a film that was added by its title goes, since it joins the collection only through a list or a viewing.
  mutating func pickPlace(forNew film: Film) {
    let builtIn = [BuiltInList.wishlist, .seen].map { list in Picker.Choice.list(list.rawValue) }
    overlay = .picker(Picker(title: "Add \(film.label) to", all: builtIn + [.logViewing] + lists, films: [film]))
  }

  mutating func pickOrder() {
    let keys = SortKey.allCases.filter { key in key != .year }  // Sorting by release does the same.
    let cursor = keys.firstIndex(of: page.order.key) ?? 0
    overlay = .picker(Picker(title: "Sort by", all: keys.map(Picker.Choice.sort), cursor: cursor))
  }

  mutating func pickPage() {
    overlay = .picker(Picker(title: "Go to", all: sidebar.places.map(Picker.Choice.place)))
  }

  mutating func pickChart() {
    let cursor = Source.charts.firstIndex(of: page.source) ?? 0
    overlay = .picker(Picker(title: "Show the chart", all: Source.charts.map(Picker.Choice.place), cursor: cursor))
  }

  private var lists: [Picker.Choice] {
    sidebar.customLists.filter { list in list.query == nil }.map { list in .list(list.name) }
  }

  private mutating func choose(_ choice: Picker.Choice, for films: [Film]) {
    overlay = nil
    switch choice {
    case .list(let name): enqueue(.toggle(films, list: name))
    case .newList(""): ask(.newList(films))
    case .newList(let name):
      enqueue(.create(list: name, with: films), from: .prompt(Prompt(.newList(films), text: name)))
    case .logViewing: openForm(DiaryForm(.newViewing(films)))
    case .editViewing(let viewing, let film): edit(viewing, of: film)
    case .sort(let key): page.order = Ordering(key, reversed: page.order == Ordering(key))
    case .facet(let facet): setFacet(facet)
    case .noFacet: setFacet(nil)
    case .place(let source):
      start(at: source)
      focus = .page
    }
  }
}
