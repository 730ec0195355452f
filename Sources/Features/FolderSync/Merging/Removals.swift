import MovieSwiftCore
import Platform

/// What another machine's user removed that this library still has. What only moved is not among it.
struct Removals {
  /// The changes that would keep it all, here and everywhere.
  private(set) var revivals: [FieldChange] = []
  /// For each film that loses anything, how many viewings it loses.
  private var films: [FilmKey: Int] = [:]
  private var others: Int = 0

  /// A film counts once, or once for each viewing. So does each film of a deleted list.
  var count: Int { films.values.reduce(others) { count, viewings in count + max(1, viewings) } }

  /// Before the news is taken in, but with it in the ledger.
  init(among items: [ItemKey], in changeLog: ChangeLog, from library: Library) throws {
    var losses: [(item: ItemKey, lost: [Field], here: Fields)] = []
    for item in items {
      let lost = try changeLog.register(of: item).clearedFields
      guard !lost.isEmpty else { continue }
      let here = try StoredItems(library: library).fields(of: item)
      if let lost = lost.filter({ field in here[field] != nil }).nonEmpty { losses.append((item, lost, here)) }
    }
    guard !losses.isEmpty else { return }

    var watched: Set<FilmKey?> = []
    for case .viewing(let uid) in items { watched.insert(try changeLog.fields(of: .viewing(uid)).filmKey(.film)) }
    for (item, lost, here) in losses {
      switch item {
      case .link, .sourceRow, .importSource, .list(.builtIn): continue
      case .entry(.builtIn(.wishlist), let film) where watched.contains(film): continue
      case .film(let film), .entry(_, let film):
        guard try !changeLog.fields(of: .link(film)).exists else { continue }
        films[film] = films[film] ?? 0
      case .viewing, .copy:
        guard let film = here.filmKey(.film), try !changeLog.fields(of: .link(film)).exists else { continue }
        films[film, default: 0] += 1
      case .list(let list): others += lost.contains(.exists) ? max(1, try library.entries(on: list).count) : 1
      case .row: others += 1
      }
      revivals.append(FieldChange(item: item, set: here.filter { field, _ in lost.contains(field) }))
    }
  }
}

extension Register {
  fileprivate var clearedFields: [Field] {
    let cleared = live.filter { $0.change.origin != .repair && !$0.change.cleared.isEmpty }.flatMap(\.liveFields)
    guard !cleared.isEmpty else { return [] }
    let fields = fields
    return [.exists, .rating, .note, .description].filter { field in cleared.contains(field) && fields[field] == nil }
  }
}
