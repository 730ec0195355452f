import Platform

/// These join and split texts only by whole paragraphs. A match within a word or a sentence never counts.
extension String? {
  /// Appends the paragraph, unless this text has it already, in this or other Markdown.
  package func adding(paragraph: String?) -> String? {
    guard let self, let paragraph else { return self ?? paragraph }
    let isPresent = self.range(ofParagraphs: paragraph) != nil || self.hasProse(ofParagraphs: paragraph)
    return isPresent ? self : self + "\n\n" + paragraph
  }

  /// Merges two edits of one text, by appending the paragraphs of `other` that neither this text nor `base` has.
  package func merging(_ other: String?, editedFrom base: String? = nil) -> String? {
    guard let other else { return self }
    let known = Set(((self?.paragraphs ?? []) + (base?.paragraphs ?? [])).map(\.trimmed))
    let newParagraphs = other.paragraphs.filter { paragraph in !known.contains(paragraph.trimmed) }
    guard let added = newParagraphs.joined(separator: "\n\n").nonBlank else { return self }
    return self.map { text in text + "\n\n" + added } ?? added
  }

  /// Removes the paragraph. Use this only for a change that the user asked for.
  package func removing(paragraph: String?) -> String? {
    guard let self, let paragraph, let range = self.range(ofParagraphs: paragraph) else { return self }
    var kept = self.paragraphs
    kept.removeSubrange(range)
    return kept.isEmpty ? nil : kept.joined(separator: "\n\n")
  }
}

extension String {
  fileprivate var paragraphs: [Substring] { split(separator: "\n\n", omittingEmptySubsequences: false) }

  /// Whether some whole paragraphs in a row say what `other` does. It may be split into paragraphs differently.
  fileprivate func hasProse(ofParagraphs other: String) -> Bool {
    guard let wanted = other.comparableProse.nonEmpty else { return false }
    var prose: [UInt8] = []
    var edges: Set<Int> = [0]
    for paragraph in paragraphs {
      prose += paragraph.comparableProse
      edges.insert(prose.count)
    }
    return edges.contains { start in edges.contains(start + wanted.count) && prose[start...].starts(with: wanted) }
  }

  /// The style of quotes and the spaces at a paragraph's ends don't matter, since an export may change those.
  fileprivate func range(ofParagraphs other: String) -> Range<Int>? {
    if self == other { return paragraphs.indices }
    let plain = { (paragraph: Substring) in String(paragraph.trimmed.map { $0 == "“" || $0 == "”" ? "\"" : $0 }) }
    return paragraphs.map(plain).firstRange(of: other.paragraphs.map(plain))
  }
}
