import MovieSwiftCore
import Testing

@testable import MoviesCollection

struct ListSlipTests {
  @Test(arguments: [
    ("Space horor", "Space horror", true), ("wishlst", "wishlist", true), ("Nior", "Noir", true),
    ("Best of 2024", "Best of 2025", false),
    ("Week A", "Week B", false), ("x", "y", false), ("Part II", "Part III", false),
  ])
  func `a slip is told from another name`(typed: String, name: String, isSlip: Bool) {
    #expect(ListService.isSlip(typed, for: name) == isSlip)
  }
}
