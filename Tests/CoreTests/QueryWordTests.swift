import Testing

@testable import MovieSwiftCore
@testable import TestSupport

struct QueryWordTests {
  @Test(arguments: ["country", "studio", "writer", "composer", "cinematographer", "added", "note"])
  func `a later field's name before a colon and a space is only a word`(name: String) throws {
    for text in ["Death \(name): L", "Death \(name):", "-\(name): L"] { #expect(try !Query(text).hasFields) }
    #expect(try !Query(arguments: ["\(name): The Movie"]).hasFields)
    #expect(try Query("\(name):x").hasFields)
  }

  @Test(arguments: [
    ("jp", "JP"), ("Japan", "JP"), ("uk", "GB"), ("United States of America", "US"), ("korea", "KP KR"),
    ("niger", "NE"), ("soviet", "SU"), ("cote d'ivoire", "CI"),
  ])
  func `a country is named by its code, its name or part of that`(typed: String, codes: String) throws {
    #expect(try Countries.codes(named: typed).joined(separator: " ") == codes)
  }

  @Test(arguments: ["zz", "ja", "frnace", "*"])
  func `what is no country is refused`(typed: String) {
    #expect(throws: Problem.self) { try Countries.codes(named: typed) }
  }

  @Test func `a rare word of a plot outweighs a common one, and one word of many is not enough`() {
    let words = RememberedWords(["the", "Sharks", "shark", "town", "beach"])
    #expect(words.all == ["sharks", "town", "beach"])
    let holders: [[MovieID]] = [[1, 9], [1, 2, 3, 4, 5, 6], [2, 3, 4]].map { $0.map(MovieID.tmdb) }
    let matches = words.matches(holders: holders, among: 100) { $0 == .tmdb(4) ? nil : $0.number }
    #expect(matches.map(\.film.number) == [1, 3, 2])
    #expect(matches.first?.words == ["sharks", "town"])
  }

  @Test(arguments: [
    ("tag:fi", false, "tag:film club"), ("(tag:fi", false, #"(tag:"film club""#),
    ("is:seen -TAG:", true, #"is:seen -TAG:"film club""#),
  ])
  func `a completed value is quoted where a space would end it`(typed: String, isWhole: Bool, whole: String) {
    #expect(UnfinishedTerm(typed, isWhole: isWhole)?.finished(with: "film club") == whole)
  }

  @Test func `any completed value is read back as itself`() throws {
    var random = Seeded(32)
    for _ in 0..<500 * effort {
      let value = "a" + random.text(from: [" or ", " year:1", "none", "“", "”"]).replacing("\u{301}", with: "") + "z"
      _ = UnfinishedTerm(value, isWhole: random.chance(2))
      let argument = try #require(UnfinishedTerm("tag:", isWhole: false)).finished(with: value)
      let whole = try #require(UnfinishedTerm("tag:", isWhole: true)).finished(with: value)
      #expect(try Query(arguments: [argument]).wantedTerms.map(\.value) == [value], "\(value.debugDescription)")
      #expect(try Query(whole).wantedTerms.map(\.value) == [value], "\(value.debugDescription)")
    }
  }
}
