import Platform

/// What the user typed into their copies, folded so that a query's words can be looked for in it.
struct CopyTexts {
  private struct Entry {
    let id: Copy.ID
    let format: String?
    /// Each field's words, with a space before and after every one.
    let fields: [String]
  }

  private let entries: [Entry]

  init(of copies: [Copy]) {
    entries = copies.map { copy in
      let details = copy.details
      let typed = Copy.Details.textFields.map { details[keyPath: $0] } + [details.loan?.borrower]
      // A barcode is printed in groups of digits, and is seldom typed so twice.
      let texts = typed.compactMap { $0.map(Folding.spaced) } + [details.barcode.map(Folding.key)].compactMap { $0 }
      return Entry(id: copy.id, format: details.format, fields: texts.map { " \($0) " })
    }
  }

  /// The copies that have these words. With `isPrefix`, the last may be only the start of a word.
  func copies(having text: String, isPrefix: Bool) -> [Copy.ID] {
    guard let words = Folding.spaced(text).nonEmpty else { return [] }
    let wanted = " " + words + (isPrefix ? "" : " ")
    // A format is stored in one spelling, so "UHD" must find what became "4k".
    let format = Copy.format(named: text)
    return entries.filter { entry in entry.format == format || entry.fields.contains { $0.contains(wanted) } }.map(\.id)
  }
}

extension QueryCompiler {
  /// Returns the condition on a copy as `c`, or nil for a term that is only about its film.
  ///
  /// A word that some copy has in full means that copy, or a title. It does not also mean a cast or a plot, or
  /// "Sam" would find every film by Sam Mendes beside those that Sam has borrowed.
  func condition(_ term: QueryTerm, onCopiesWith texts: CopyTexts) throws -> SQL? {
    if let test = try CopyTest(term) { return Self.isCopy(among: try test.passing(in: library).map(\.copy)) }
    guard term.field == nil else { return nil }
    if let whole = texts.copies(having: term.value, isPrefix: false).nonEmpty {
      return "(\(Self.isCopy(among: whole)) OR \(Self.text(term.value, in: "title", isPrefix: false)))"
    }
    return "(\(Self.isCopy(among: texts.copies(having: term.value, isPrefix: !term.isQuoted))) OR \(try word(term)))"
  }

  /// Several words together may still be a name, as in "sam mendes", or a barcode that was stored without its spaces.
  func condition(onPhrase words: String, onCopiesWith texts: CopyTexts) -> SQL {
    let copies =
      texts.copies(having: words, isPrefix: false) + texts.copies(having: Folding.key(words), isPrefix: false)
    return "\(Self.text(words, in: nil)) OR \(Self.isCopy(among: copies))"
  }

  private static func isCopy(among ids: [Copy.ID]) -> SQL { "c.id IN (SELECT value FROM json_each(\(ids.json.text)))" }
}
