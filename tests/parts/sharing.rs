use affray::web::sharing::Places;

#[test]
fn each_greedy_link_gets_half_of_what_is_left() {
    let places = Places::new(800);
    let grab = |token| Vec::from_iter(std::iter::from_fn(|| places.take(token)));
    let (first, second) = (grab("a"), grab("b"));
    assert_eq!([first.len(), second.len(), grab("c").len()], [400, 200, 100]);
    drop((first, second));
    assert_eq!(grab("b").len(), 400);
}
