//! Drawing a Mermaid flow chart as SVG.

use anyhow::{Result, anyhow, bail};
use merman::svg::SvgPipeline;
use merman::{
    Engine, MermaidConfig, OperationControl, RenderOutput, RenderRequest, Renderer, SvgRequest,
};
use serde_json::json;

pub fn draw(source: &str) -> Result<String> {
    // Typst draws no HTML labels, and without a seed the outlines differ from run to run.
    let config = json!({
        "handDrawnSeed": 1,
        "htmlLabels": false,
        "theme": "neutral",
        "look": "classic",
        "themeCSS": ".edgeLabel rect { opacity: 1; fill: white; }",
        "fontFamily": "Libertinus Serif",
        "themeVariables": { "fontFamily": "Libertinus Serif", "fontSize": "18px" },
        "flowchart": { "htmlLabels": false, "nodeSpacing": 30, "rankSpacing": 24, "padding": 8, "wrappingWidth": 420 },
    });
    let renderer = Renderer::new()
        .with_engine(Engine::new().with_site_config(MermaidConfig::from_value(config)));
    let request = SvgRequest { pipeline: Some(SvgPipeline::resvg_safe()), ..SvgRequest::default() };
    match renderer
        .render(RenderRequest::svg(source, OperationControl::new(), request))
        .map_err(|error| anyhow!("{error}"))?
    {
        RenderOutput::Svg(Some(drawn)) => Ok(drawn.svg().to_owned()),
        _ => bail!("it is no flow chart; start it with `flowchart TD`"),
    }
}
