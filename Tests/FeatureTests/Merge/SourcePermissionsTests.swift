import Testing

@testable import MovieSwiftCore
@testable import MoviesMerge
@testable import TestSupport

struct SourcePermissionsTests {
  let wish = Claim.listed(on: .builtIn(.wishlist))
  let rating = Claim.rated(Rating(stars: 4))

  /// The export has all the ratings, wishes and seen films up to `someDay`, and no diary.
  func permissions(_ standing: SourcePermissions.Standing) -> SourcePermissions {
    var source = RowSource(service: "letterboxd")
    source.coverage.wholeKinds = [.ratings, .list(.builtIn(.wishlist)), .list(.builtIn(.seen))]
    source.coverage.lastDay = someDay
    return SourcePermissions(of: source, standing: standing)
  }

  @Test(arguments: [SourcePermissions.Standing.older, .unproven, .edited, .repeated(isOlder: false), .newer(.none)])
  func `an export that is not surely newer and whole removes nothing`(standing: SourcePermissions.Standing) {
    #expect(!permissions(standing).showsRemoval(of: wish))
  }

  @Test func `a newer export removes only what it would have held`() {
    let newer = permissions(.newer(.allowed))
    #expect(newer.showsRemoval(of: rating))
    #expect(!newer.showsRemoval(of: .watched(ViewingClaim(date: someDay))))
    #expect(!newer.showsRemoval(of: .seen(.implied)))
    #expect(!newer.showsRemoval(of: .rated(Rating(stars: 4), on: someDay.adding(days: 1))))
  }

  @Test func `without approval only a plain list entry is removed`() {
    let held = permissions(.newer(.allowed)).holdingBack()
    #expect(held.showsRemoval(of: wish))
    #expect(!held.showsRemoval(of: .listed(on: .builtIn(.wishlist), note: "Ann's tip")))
    #expect(!held.showsRemoval(of: .seen()))
    #expect(!held.showsRemoval(of: rating))
  }

  @Test func `a suspect export removes not even a list entry without approval`() {
    #expect(permissions(.newer(.suspect)).showsRemoval(of: wish))
    #expect(!permissions(.newer(.suspect)).holdingBack().showsRemoval(of: wish))
  }

  @Test func `an empty value clears nothing where the export lacks a column`() {
    var newer = permissions(.newer(.allowed))
    #expect(newer.clearsValues)
    newer.source.coverage.lacksColumns = true
    #expect(!newer.clearsValues)
  }
}
