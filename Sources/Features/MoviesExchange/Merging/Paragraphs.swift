extension String? {
  /// Both texts, unless this one has the other among its paragraphs already. Being part of a word or of a sentence
  /// does not count.
  func adding(paragraph: String?) -> String? {
    guard let self, let paragraph else { return self ?? paragraph }
    let gap = "\n\n"
    return (gap + self + gap).contains(gap + paragraph + gap) ? self : self + gap + paragraph
  }

  /// Without those whole paragraphs, if it has them just as they are. Only for a move that the user asked for.
  func removing(paragraph: String?) -> String? {
    guard let self, let paragraph else { return self }
    let paragraphs = { (text: String) in text.split(separator: "\n\n", omittingEmptySubsequences: false) }
    var kept = paragraphs(self)
    guard let range = kept.firstRange(of: paragraphs(paragraph)) else { return self }
    kept.removeSubrange(range)
    return kept.isEmpty ? nil : kept.joined(separator: "\n\n")
  }
}
