//! A real browser, driven through WebDriver.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};
use tictactoe_tests::{find, lacks, skips};
use ureq::Agent;
use ureq::http::Request;

pub const ENTER: char = '\u{e007}';
pub const TAB: char = '\u{e004}';
pub const ESC: char = '\u{e00c}';
pub const UP: char = '\u{e013}';
pub const DOWN: char = '\u{e015}';
/// Held down for the key after it.
pub const ALT: char = '\u{e00a}';

pub struct Answer {
    pub status: u16,
    /// In lower case.
    pub headers: String,
    pub body: String,
}

/// One exchange with a server that a test has started. `request` is such as `GET /`.
pub fn http(
    port: u16,
    request: &str,
    headers: &[(&str, &str)],
    body: &str,
) -> anyhow::Result<Answer> {
    let (method, path) = request.split_once(' ').unwrap();
    let mut message =
        Request::builder().method(method).uri(format!("http://127.0.0.1:{port}{path}"));
    for (name, value) in headers {
        message = message.header(*name, *value);
    }
    let settings = Agent::config_builder().http_status_as_error(false).max_redirects(0).proxy(None);
    let mut response = settings.build().new_agent().run(message.body(body)?)?;
    let mut headers = String::new();
    for (name, value) in response.headers() {
        headers += &format!("{name}: {}\n", value.to_str()?.to_lowercase());
    }
    let body = String::from_utf8_lossy(&response.body_mut().read_to_vec()?).into_owned();
    Ok(Answer { status: response.status().as_u16(), headers, body })
}

/// Serves a folder's pages on the loopback address until the tests end, and gives that address.
pub fn serve(folder: &Path) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/", listener.local_addr().unwrap());
    let folder = folder.to_owned();
    thread::spawn(move || {
        for mut stream in listener.incoming().map_while(Result::ok) {
            let folder = folder.clone();
            // A browser opens connections that it never uses, so each has its own thread.
            thread::spawn(move || {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                let head: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
                let path = head.first()?.split(' ').nth(1)?.trim_start_matches('/');
                let page = fs::read_to_string(folder.join(path)).ok()?;
                write!(stream, "HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n{page}").ok()
            });
        }
    });
    address
}

pub struct Browser {
    driver: Child,
    port: u16,
    session: String,
    profile: TempDir,
}

impl Browser {
    /// None, with a word about the skip, where there is no Chromium or no Python to grade.
    pub fn start() -> Option<Self> {
        let binary = ["chromium", "chromium-browser", "google-chrome"].into_iter().find_map(find);
        if lacks("python3") || skips(binary.is_none(), "Chromium") || lacks("chromedriver") {
            return None;
        }
        let mut driver =
            Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(driver.stdout.take().unwrap()).lines().map_while(Result::ok);
        let port = lines.find_map(|line| {
            line.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok()
        });
        thread::spawn(move || lines.count());

        let profile = tempdir().unwrap();
        let folder = format!("--user-data-dir={}", profile.path().display());
        let mut flags = vec!["--headless", "--disable-gpu", "--disable-quic", "--no-first-run"];
        flags.extend(["--disable-background-networking", "--disable-component-update"]);
        flags.extend(["--disable-sync", "--window-size=1280,800", &folder]);
        flags.push("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        let is_root = Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n");
        flags.extend(is_root.then_some("--no-sandbox"));

        let mut browser = Self { driver, port: port.unwrap(), session: "/session".into(), profile };
        let options = json!({"goog:chromeOptions": {"binary": binary, "args": flags}});
        let session = browser.send("", json!({"capabilities": {"alwaysMatch": options}}));
        browser.session += &format!("/{}", session["sessionId"].as_str().unwrap());
        Some(browser)
    }

    fn try_to_send(&self, command: &str, body: Value) -> Result<Value, String> {
        let request = format!("POST {}{command}", self.session);
        let answer = http(self.port, &request, &[], &body.to_string()).unwrap();
        let mut reply: Value = serde_json::from_str(&answer.body).unwrap();
        if answer.status == 200 { Ok(reply["value"].take()) } else { Err(answer.body) }
    }

    #[track_caller]
    fn send(&self, command: &str, body: Value) -> Value {
        self.try_to_send(command, body).unwrap()
    }

    pub fn go(&self, address: &str) {
        self.send("/url", json!({"url": address}));
    }

    fn try_to_evaluate(&self, expression: &str) -> Result<Value, String> {
        let script = format!(
            "const all = selector => [...document.querySelectorAll(selector)];
             const one = selector => document.querySelector(selector);
             const texts = selector => all(selector).filter(node => node.checkVisibility()).map(node => node.innerText.trim());
             const box = selector => one(selector).getBoundingClientRect();
             return {expression};"
        );
        self.try_to_send("/execute/sync", json!({"script": script, "args": []}))
    }

    /// The value of some JavaScript, which may use `all`, `one`, `texts` and `box` on selectors.
    #[track_caller]
    pub fn value(&self, expression: &str) -> Value {
        self.try_to_evaluate(expression).unwrap()
    }

    /// Waits until some JavaScript is true.
    #[track_caller]
    pub fn expect(&self, condition: &str) {
        let start = Instant::now();
        while self.try_to_evaluate(condition) != Ok(json!(true)) {
            let is_in_time = start.elapsed() < Duration::from_secs(60);
            assert!(
                is_in_time,
                "never true: {condition}\n{}",
                self.value("document.body.innerText")
            );
            thread::sleep(Duration::from_millis(50));
        }
    }

    /// Presses each key in turn, wherever the focus is.
    pub fn press(&self, keys: &str) {
        let down = |key| json!({"type": "keyDown", "value": key});
        let up = |key| json!({"type": "keyUp", "value": key});
        let mut actions = Vec::new();
        let mut keys = keys.chars();
        while let Some(key) = keys.next() {
            actions.push(down(key));
            if key == ALT {
                let letter = keys.next().unwrap();
                actions.extend([down(letter), up(letter)]);
            }
            actions.push(up(key));
        }
        self.send("/actions", json!({"actions": [{"type": "key", "id": "k", "actions": actions}]}));
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        let found = self.send("/element", json!({"using": "css selector", "value": selector}));
        let id = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.send(&format!("/element/{id}/click"), json!({}));
    }

    pub fn emulate(&self, width: u32, height: u32, theme: &str) {
        let size =
            json!({"width": width, "height": height, "deviceScaleFactor": 1, "mobile": false});
        let media = json!({"features": [{"name": "prefers-color-scheme", "value": theme}]});
        for (name, params) in [("setDeviceMetricsOverride", size), ("setEmulatedMedia", media)] {
            let command = json!({"cmd": format!("Emulation.{name}"), "params": params});
            self.send("/goog/cdp/execute", command);
        }
    }

    /// The text of the page on upright A4 paper, at full size, with a form feed after each sheet.
    pub fn printed_text(&self) -> String {
        let paper = json!({"page": {"width": 21.0, "height": 29.7}, "shrinkToFit": false});
        let pdf = self.profile.path().join("printed.pdf");
        let encoded = self.send("/print", paper);
        fs::write(&pdf, BASE64_STANDARD.decode(encoded.as_str().unwrap()).unwrap()).unwrap();
        let output = Command::new("pdftotext").arg("-raw").arg(pdf).arg("-").output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = http(self.port, &format!("DELETE {}", self.session), &[], "");
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}
