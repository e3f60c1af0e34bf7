//! Reading a list of monsters, and other texts.

use tempfile::TempDir;

use crate::server::client::Running;

#[test]
fn a_list_that_looks_ascending_waits_to_be_told() {
    let data = TempDir::new().unwrap();
    let server = Running::on(data.path(), &[]);
    let import = |query: &str, list| server.client.send("POST", &format!("/api/tools/import{query}"), list);
    let sheet = "Name;AC;HD;Damage\nBoar;13;3;2d4\n";
    assert_eq!(import("", sheet).json()["skipped"][0]["line"], 2);
    assert_eq!(import("?ac=ascending", sheet).json()["combatants"][0]["ac"], 6);
    assert_eq!(import("?ac=ascending&unarmoured=11", sheet).json()["combatants"][0]["ac"], 7);
    assert_eq!(import("?ac=sideways", sheet).status, 400);
    assert_eq!(import("", "Only prose.").status, 400);
}

#[test]
fn markdown_gives_a_page_no_markup_or_style_of_its_own() {
    let data = TempDir::new().unwrap();
    let server = Running::on(data.path(), &[]);
    let markdown = "<script>a()</script>\n\n*b* <img src=c>\n\n| d | e |\n|:-:|--:|\n| f | g |\n";
    let answer = server.client.send("POST", "/api/tools/markdown", markdown).json();
    let html = answer.as_str().unwrap();
    for part in ["&lt;script&gt;", "<em>b</em> &lt;img", r#"<td>f</td><td class="number">g</td>"#] {
        assert!(html.contains(part), "{html}");
    }
}
