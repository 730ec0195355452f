import MovieSwiftCore
import MoviesCollection
import Platform

/// The form that describes a film that TMDB lacks.
extension ShortForm {
  /// A director's name may have a comma in it, as in "Robert Downey, Sr."
  private static let directorSeparator: Character = ";"

  init(describing movie: Movie) {
    let making = movie.details?.making
    func fact(_ name: FilmFacts.Name, _ label: String, _ values: [String], advice: String) -> Field {
      let separator = name == .directors ? "\(Self.directorSeparator) " : ", "
      return Field(.fact(name), label, text: values.joined(separator: separator), advice: advice)
    }
    let posterAdvice = movie.posterPath == nil ? "" : " It replaces the present one, and none removes that."
    let fields = [
      Field(.name, "Title", text: movie.title, advice: "The film's title."),
      Field(.year, "Year", text: movie.year.map(String.init) ?? "", advice: "When it came out, as in 2024."),
      fact(.directors, "Director", movie.directors, advice: "With a semicolon between several."),
      fact(
        .directorGenders, "Gender", making?.directorGenders?.map(\.rawValue) ?? [],
        advice: "The directors': female, male or non-binary."),
      fact(.runtime, "Length", movie.runtime.map { [String($0)] } ?? [], advice: "Minutes, as in 14, or 1h30."),
      fact(
        .countries, "Country", making?.countries.map(Self.typedName(ofCountry:)) ?? [],
        advice: "With commas between several."),
      fact(
        .language, "Language", movie.language.map { [Codes.name(ofLanguage: $0)] } ?? [], advice: "Its name or code."),
      fact(.genres, "Genre", movie.genres, advice: "Such as drama, with commas between several."),
      fact(.poster, "Poster", [], advice: "The path of a JPEG or PNG file." + posterAdvice),
    ]
    self.init(purpose: .ownFilm(movie.film), title: "Describe \(movie.film.label)", fields: fields)
  }

  /// Returns only what the user changed, so that another process's edits to the other facts survive.
  func ownFilmEdit(home: String?) throws -> OwnFilmEdit {
    var edit = OwnFilmEdit()
    for field in fields where field.isChanged {
      switch field.subject {
      case .name: edit.title = field.answer
      case .year: edit.year = .some(try Self.year(in: field.answer))
      case .fact(.directors):
        try edit.set(.directors, to: field.answer.split(separator: Self.directorSeparator).map(String.init))
      case .fact(.poster) where field.answer.hasPrefix("~/"):
        try edit.set(.poster, to: [Files.absolute(field.answer, home: home)])
      case .fact(let name): try edit.set(name, to: [field.answer])
      case .count, .query, .firstDay, .lastDay: break
      }
    }
    return edit
  }

  private static func year(in text: String) throws(Problem) -> Int? {
    if text.isEmpty || text.lowercased() == "none" { return nil }
    guard let year = text.digits, Film.years.contains(year) else {
      throw Problem(.badInput, "“\(text)” is no year of a film.", "Give one such as 2024, or leave it empty.")
    }
    return year
  }

  /// Returns the country's name, or its code if the name would be read back as something else.
  private static func typedName(ofCountry code: String) -> String {
    let name = Countries.name(of: code)
    let readBack = try? Countries.codes(named: name)
    return readBack == [code] && !name.contains(",") ? name : code
  }
}
