import MovieSwiftCore
import Platform

/// What the words of a header suggest. A hint decides nothing until the column's cells agree with it.
struct HeaderHints {
  private let words: [String]
  private let key: String

  init(_ title: String) {
    // A name in camel case, such as "watchedOn", is split into words.
    let spaced = zip(" " + title.prefix(60), title).map { $0.isLowercase && $1.isUppercase ? " \($1)" : String($1) }
    words = Folding.words(spaced.joined())
    key = words.joined()
  }

  /// Whether the header only says "my rating". Any other word may say whose rating it is, as in "RT score".
  var isOwnRating: Bool {
    let names = words.map { word in String(word.prefix { !$0.isNumber }) }.filter { !$0.isEmpty }
    let isRating = { (word: String) in Self.ratings.contains(word) }
    return Self.ratings.contains(key)
      || names.contains(where: isRating)
        && names.allSatisfy { isRating($0) || Self.own.contains($0) || Self.scale.contains($0) }
  }

  var saysOwn: Bool { words.contains(where: Self.own.contains) }
  var isVotes: Bool { has("votes", "votecount", "numraters", "ratingcount", "votos", "stimmen", "glosy", "голосов") }
  var isRelease: Bool { has("releas", "pub", "premie", "sortie", "estren", "erschein", "uscita", "aired", "上映") }
  /// Whether the header suggests the day on which a disc came out, which may be long after its film.
  var isDiscRelease: Bool { has("pub", "dvd", "bluray", "disc", "media", "edition") }
  var isBarcode: Bool { has("barcode") || words.contains { ["upc", "ean", "ean13", "gtin"].contains($0) } }
  var isKind: Bool { has("type", "kind", "categor", "kategor") }
  var isCount: Bool { has("copies", "quantity", "qty", "count", "discs") }
  var isLike: Bool { has("like", "favo", "love") }
  var isNote: Bool { has("comment", "review", "notes", "thought", "komment", "koment", "coment", "notiz", "critique") }
  var isTitle: Bool { has("title", "titel", "titre", "titul", "titol", "tytul", "pelicula", "filme", "назван", "片名") }

  /// Whether the header suggests a day or a tick that says that the film was seen.
  var isViewing: Bool {
    guard !has("list", "towatch", "unwatch", "unseen", "notseen", "rewatch", "review", "start", "with") else {
      return false
    }
    return has(
      "watch", "seen", "viewed", "viewing", "gesehen", "gezien", "finish", "complet", "obejrz", "просмотр", "观看")
      || words.contains { ["when", "vu", "vue", "vista", "visto", "end", "wann", "cuando", "quand"].contains($0) }
  }

  /// Whether the header suggests a day that is about the row or the disc, and not about a viewing.
  var isOtherDay: Bool { has("add", "creat", "updat", "modif", "bought", "purchas", "acquir", "due", "lent", "start") }

  private func has(_ stems: String...) -> Bool { stems.contains { key.contains(Folding.key($0)) } }

  private static let ratings: Set<String> = folded(
    "rating ratings rated score star stars grade mark note nota notes ocena bewertung cijfer betyg puan voto calificacion "
      + "puntuacion valoracion avaliacao valutazione sterne оценка 评分 評価")
  private static let own: Set<String> = folded("my your own user personal me mein meine ma mi minha mia moja mijn моя")
  private static let scale: Set<String> = folded("out of to sur von de")

  private static func folded(_ text: String) -> Set<String> {
    Set(text.split(separator: " ").map { Folding.key(String($0)) })
  }
}
