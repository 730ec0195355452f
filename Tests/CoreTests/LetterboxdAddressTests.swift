import MovieSwiftCore
import Testing

@testable import TestSupport

struct LetterboxdAddressTests {
  @Test(arguments: [
    ("https://boxd.it/2awY", LetterboxdAddress.short("2awY")), ("BOXD.IT/2awY/", .short("2awY")),
    ("http://www.letterboxd.com/film/alien/?x=1", .film("alien")), ("letterboxd.com/sam/film/alien/2/", .film("alien")),
    ("https://letterboxd.com/film/Alien/reviews/", .film("alien")),
  ])
  func `an address names its page however it is written`(text: String, address: LetterboxdAddress) throws {
    #expect(try FilmName(text) == .letterboxd(address))
  }

  @Test(arguments: ["https://letterboxd.com/sam/list/best/", "https://letterboxd.com/film/", "https://xboxd.it/a"])
  func `other pages name no film`(text: String) {
    #expect(throws: Problem.self) { try FilmName(text) }
  }

  @Test func `any address that is read prints as itself`() {
    var random = Seeded(14)
    for _ in 0..<3000 * effort {
      let text =
        random.pick(["boxd.it/", "https://letterboxd.com/"]) + random.text(from: ["film/", "aB", "/"], upTo: 4)
      guard let address = LetterboxdAddress(text) else { continue }
      #expect(LetterboxdAddress(address.description) == address, "\(text.debugDescription)")
    }
  }
}
