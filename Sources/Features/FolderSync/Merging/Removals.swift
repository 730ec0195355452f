import MovieSwiftCore
import Platform

/// What the user removed on another machine and this library still has. Things that only moved do not count.
struct Removals {
  /// The changes that would undo the removals on every machine.
  private(set) var revivals: [FieldChange] = []
  /// For each film that loses anything, how many viewings it loses.
  private var films: [FilmKey: Int] = [:]
  private var otherCount: Int = 0

  /// A film counts once, or once for each viewing. So does each film of a deleted list.
  var count: Int { films.values.reduce(otherCount) { count, viewings in count + max(1, viewings) } }

  /// Call this when the change log has the incoming changes, but the collection does not yet.
  init(among items: [ItemKey], in changeLog: ChangeLog, from library: Library) throws {
    var losses: [(item: ItemKey, lost: [Field], stored: Fields)] = []
    for item in items {
      let lost = try changeLog.register(of: item).clearedFields
      guard !lost.isEmpty else { continue }
      let stored = try StoredItems(library: library).fields(of: item)
      if let lost = lost.filter({ field in stored[field] != nil }).nonEmpty { losses.append((item, lost, stored)) }
    }
    guard !losses.isEmpty else { return }

    var watched: Set<FilmKey?> = []
    for case .viewing(let uid) in items { watched.insert(try changeLog.fields(of: .viewing(uid)).filmKey(.film)) }
    for (item, lost, stored) in losses {
      switch item {
      case .link, .sourceRow, .importSource, .list(.builtIn): continue
      case .entry(.builtIn(.wishlist), let film) where watched.contains(film): continue
      case .film(let film), .entry(_, let film):
        guard try !changeLog.fields(of: .link(film)).exists else { continue }
        films[film] = films[film] ?? 0
      case .viewing, .copy:
        guard let film = stored.filmKey(.film), try !changeLog.fields(of: .link(film)).exists else { continue }
        films[film, default: 0] += 1
      case .list(let list): otherCount += lost.contains(.exists) ? max(1, try library.entries(on: list).count) : 1
      case .row: otherCount += 1
      }
      revivals.append(FieldChange(item: item, set: stored.filter { field, _ in lost.contains(field) }))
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
