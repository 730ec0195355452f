import Testing

@testable import MovieSwiftCore

struct LanguageNameTests {
  @Test(arguments: [
    ("ku", "Kurdish"), ("hr", "Croatian"), ("aa", "Afar"), ("zu", "Zulu"), ("mi", "Māori"), ("cn", "Cantonese"),
    ("xx", "No language"), ("sh", "Serbo-Croatian"), ("mo", "Moldovan"), ("qq", "qq"),
  ])
  func `a code has its name`(code: String, name: String) { #expect(Codes.name(ofLanguage: code) == name) }

  @Test func `all of the standard's codes have names`() {
    #expect(Languages.names.keys.filter(Languages.isStandard).count == 183)
  }

  @Test func `every name leads back to its own code`() {
    for (code, name) in Languages.names { #expect(Codes.filmLanguage(name) == code) }
  }

  @Test(arguments: [("maori", "mi"), ("SCOTTISH gaelic", "gd"), ("Mandarin", "zh"), ("farsi", "fa"), ("KU", "ku")])
  func `a name is read in any case, without its accents, or in another common form`(text: String, code: String) {
    #expect(Codes.filmLanguage(text) == code)
  }

  @Test(arguments: ["xx", "cn", "k", "", "kur"])
  func `the setting takes only the standard's codes`(text: String) {
    #expect(throws: Problem.self) { try Codes.language(text) }
  }
}
