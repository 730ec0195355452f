import MovieSwiftCore
import Platform

/// How much an export has in common with what one source gave before.
struct SourceSimilarity {
  typealias Memory = [(key: String, value: ImportedFilm)]

  let id: String
  let source: ImportSource
  /// For each film of the export, its key in that source's memory.
  let keys: [String?]
  /// The list here for each of the export's that has one.
  private(set) var realLists: [ListID: ListID] = [:]
  private(set) var shared: Int = 0
  /// The facts remembered, of the kinds that the export has all of.
  private var earlier: Int = 0
  private var present: Int = 0
  /// The shared facts whose dates agree to the day, which is what tells one account from another of the same taste.
  private var dated: Int = 0
  /// The ratings and entries that both have, but on different days.
  private var redated: Int = 0
  /// The remembered facts that are newer than all of the export.
  private var later: [Fact] = []
  /// Whether it dates a rating earlier than before.
  private var hasStepBack: Bool = false
  private var hasNewViewing: Bool = false
  /// Whether it has something newer than all that is remembered.
  private var goesFurther: Bool = false
  private var hasLaterRating: Bool = false
  /// Whether anything remembered, of any kind, is newer than all of the export.
  private(set) var isOvertaken: Bool = false

  /// Only a date shows that. A viewing that is new here may be one that an earlier, partial export left out.
  var isNewer: Bool { goesFurther || hasLaterRating && !isOvertaken }

  /// Taking the newest film or two off a list is an edit. Lacking more, or the newest viewing, is being out of date.
  var isOlder: Bool {
    let lacksTheNewest = later.count >= 3 || later.contains(where: \.isViewing)
    return hasStepBack || lacksTheNewest && !hasNewViewing && !hasLaterRating
  }

  /// Two people rate many of the same films, but not on the same days.
  var isSameSource: Bool {
    let isAnothers = redated >= 2 && redated > dated
    return !isAnothers && max(shared * 2, dated * 4) >= min(earlier, present)
  }

  /// Whether no date speaks against its being the same person's, or some date speaks for it.
  var isSurelySameSource: Bool { dated > 0 || redated == 0 }

  var hasMostOfIt: Bool { shared * 2 >= earlier }

  init(
    _ films: [SourceFilm], lists: [SourceList], channels: Set<Channel>, to source: ImportSource, id: String,
    memory: Memory, state: MoviesState
  ) {
    self.id = id
    self.source = source
    keys = Self.keys(of: films, in: memory)

    var real: [ListID: ListID] = [:]
    for list in lists { real[.custom(list.id)] = list.existing(in: state, source: source).map(ListID.custom) }
    realLists = real
    let covered = Set(channels.map { $0.moved(by: real) })
    let counts = { (fact: Fact) in
      fact.isImplied != true && (covered.contains(fact.channel) || source.service == ImportFile.plainService)
    }
    let newest = films.lazy.flatMap(\.facts).compactMap(\.date).max()
    goesFurther = newest != nil
    for fact in memory.lazy.flatMap(\.value.facts) {
      if counts(fact) { earlier += 1 }
      guard let newest, let date = fact.date, date >= newest else { continue }
      goesFurther = false
      guard date > newest else { continue }
      isOvertaken = true
      if counts(fact) { later.append(fact) }
    }
    for (film, key) in zip(films, keys) {
      let known = (key.flatMap { state.importedFilms[$0] }?.facts ?? []).keyed(by: \.slot)
      for fact in film.facts.map({ $0.moved(by: real) }) where counts(fact) { compare(fact, with: known[fact.slot]) }
    }
  }

  private mutating func compare(_ fact: Fact, with before: Fact?) {
    present += 1
    guard let before else {
      hasNewViewing = hasNewViewing || fact.isViewing && fact.date != nil
      return
    }
    let old = before.date?.packed ?? 0
    let new = fact.date?.packed ?? 0
    // A viewing with its own address may be redated, and a film may be rated again.
    if old == new || fact.isViewing || fact.slot == .rating && new > old { shared += 1 }
    guard old > 0, new > 0 else { return }
    if old == new { dated += 1 } else if !fact.isViewing { redated += 1 }
    if fact.slot == .rating, new < old { hasStepBack = true }
    if fact.slot == .rating, new > old { hasLaterRating = true }
  }

  /// A film is known again by its id or address, by its name, or else by the address of one of its viewings.
  private static func keys(of films: [SourceFilm], in memory: Memory) -> [String?] {
    // The memory may be large and the export small, so it is indexed by position and never copied.
    var byIdentity: [String: String] = [:]
    var byName: [String: [Int]] = [:]
    let years = Set(films.map(\.clue.year))
    for index in memory.indices {
      let clue = memory[index].value.clue
      let key = memory[index].key
      if let identity = clue.identity { byIdentity[identity] = max(key, byIdentity[identity] ?? key) }
      if years.contains(clue.year) { byName[clue.nameKey, default: []].append(index) }
    }
    var keys = films.map { film in film.clue.identity.flatMap { byIdentity[$0] } }
    var taken = Set(keys.compactMap { $0 })
    func fill(from candidates: (SourceFilm) -> [Int]) {
      for (index, film) in films.enumerated() where keys[index] == nil {
        let found = candidates(film).first {
          !memory[$0].value.clue.contradicts(film.clue) && !taken.contains(memory[$0].key)
        }
        guard let found else { continue }
        keys[index] = memory[found].key
        taken.insert(memory[found].key)
      }
    }
    fill { film in byName[film.clue.nameKey, default: []].sorted { memory[$0].key < memory[$1].key } }

    let hasEntries = zip(films, keys).contains { film, key in key == nil && film.facts.contains { $0.entry != nil } }
    guard hasEntries else { return keys }
    var byEntry: [String: Int] = [:]
    for index in memory.indices.sorted(on: { memory[$0].key }) where !taken.contains(memory[index].key) {
      for entry in memory[index].value.facts.compactMap(\.entry) { byEntry[entry] = index }
    }
    fill { film in film.facts.compactMap(\.entry).compactMap { byEntry[$0] } }
    return keys
  }
}

extension Fact {
  /// A viewing's own address at its source.
  package var entry: String? {
    if case .viewing(let key) = slot, key.utf8.contains(UInt8(ascii: "/")), key.contains("://") { key } else { nil }
  }
}
