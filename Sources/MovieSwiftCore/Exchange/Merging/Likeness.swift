import Platform

/// How much an export has in common with what one source gave before.
struct Likeness {
  let id: String
  /// For each film of the export, its key in that source's memory.
  private(set) var keys: [String?]
  private(set) var shared: Int = 0
  /// The facts remembered, of the kinds that the export has all of.
  private(set) var earlier: Int = 0
  private var present: Int = 0
  /// The shared facts whose dates agree to the day, which is what tells one account from another of the same taste.
  private var dated: Int = 0
  /// The remembered facts that are newer than all of the export.
  private var later: Int = 0
  private var hasStepBack: Bool = false

  /// Removing the newest entry or two is an edit. Lacking more, or dating a thing earlier, is being out of date.
  var isOlder: Bool { later >= 3 || hasStepBack }

  var isSameSource: Bool { max(shared * 2, dated * 4) >= min(earlier, present) }

  init(
    _ films: [SourceFilm], lists: [SourceList], channels: Set<Channel>, to source: ImportSource, id: String,
    memory: [(key: String, value: ImportedFilm)], state: MoviesState
  ) {
    self.id = id
    let byIdentity = memory.filter { $0.value.clue.identity != nil }.keyed { $0.value.clue.identity }
    keys = films.map { film in film.clue.identity.flatMap { byIdentity[$0]?.key } }
    let byName = Dictionary(grouping: memory, by: \.value.clue.nameKey)
    var taken = Set(keys.compactMap { $0 })
    for (index, film) in films.enumerated() where keys[index] == nil {
      keys[index] =
        byName[film.clue.nameKey]?.first { !$0.value.clue.contradicts(film.clue) && taken.insert($0.key).inserted }?.key
    }

    let real = Dictionary(
      lists.compactMap { list in
        list.existing(in: state, source: source).map { (ListID.custom(list.id), ListID.custom($0)) }
      }
    ) { $1 }
    let covered = Set(channels.map { $0.moved(by: real) })
    let counts = { (fact: Fact) in
      fact.isImplied != true && (covered.contains(fact.channel) || source.service == Export.plainService)
    }
    let newest = films.lazy.flatMap(\.facts).compactMap(\.date).max()
    for fact in memory.lazy.flatMap(\.value.facts) where counts(fact) {
      earlier += 1
      if let date = fact.date, let newest, date > newest { later += 1 }
    }
    for (film, key) in zip(films, keys) {

      let known = Dictionary((key.flatMap { state.importedFilms[$0] }?.facts ?? []).map { ($0.slot, $0.date) }) { $1 }
      for fact in film.facts.map({ $0.moved(by: real) }) where counts(fact) {
        present += 1
        guard let before = known[fact.slot] else { continue }
        // A viewing with its own address may be redated, and a film may be rated again.
        let (old, new) = (before?.packed ?? 0, fact.date?.packed ?? 0)
        if old == new || fact.isViewing || fact.slot == .rating && new > old { shared += 1 }
        if old == new, new > 0 { dated += 1 }
        if fact.slot == .rating, (1..<max(old, 1)).contains(new) { hasStepBack = true }
      }
    }
  }
}
