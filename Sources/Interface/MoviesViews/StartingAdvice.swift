/// What to tell someone who has nothing yet. Importing comes first, since it works at once, even with no token.
package func startingAdvice(or alternative: String) -> String {
  "Bring in an export from Letterboxd, IMDb or elsewhere with `movies import FILE`, or \(alternative)."
}
