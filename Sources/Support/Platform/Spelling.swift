/// How far one spelling is from another, for "did you mean".
package enum Spelling {
  /// Counts insertions, deletions, replacements and swaps of neighbours.
  package static func distance<Letter: Equatable>(_ first: [Letter], _ second: [Letter]) -> Int {
    guard !first.isEmpty, !second.isEmpty else { return max(first.count, second.count) }
    var above = Array(0...second.count)
    var (twoAbove, row) = (above, above)
    for i in 1...first.count {
      row[0] = i
      for j in 1...second.count {
        row[j] = min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (first[i - 1] == second[j - 1] ? 0 : 1))
        if i > 1, j > 1, first[i - 1] == second[j - 2], first[i - 2] == second[j - 1] {
          row[j] = min(row[j], twoAbove[j - 2] + 1)
        }
      }
      swap(&twoAbove, &above)
      swap(&above, &row)
    }
    return above[second.count]
  }

  /// The choice that `word` was most likely meant to be, if any is close.
  package static func nearest(to word: String, among choices: some Sequence<String>) -> String? {
    let typed = Array(word.lowercased().unicodeScalars)
    let allowed = typed.count < 5 ? 1 : 2
    var best: (choice: String, cost: Int)?
    for choice in choices {
      let letters = Array(choice.lowercased().unicodeScalars)
      var cost = abs(letters.count - typed.count) > allowed ? Int.max : distance(typed, letters)
      if typed.count >= 3, letters.starts(with: typed) { cost = min(cost, allowed) }
      if cost <= allowed, cost < best?.cost ?? .max { best = (choice, cost) }
    }
    return best?.choice
  }
}
