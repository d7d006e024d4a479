// Added to Formgrader's lists. Each page keeps its rows in `views`, and draws them when a request returns.
$(document).ajaxStop(function () {
  (window.views || []).forEach(function (view) {
    var held = view.model.get("held"), remark = held || view.model.get("would_fall");
    var score = view.$el.find(".score");
    if (held) {
      score.text("held").attr("data-order", -1);
      view.$el.find(".code-score, .written-score, .task-score").empty();
      view.$el.find(".status .label-info").text("held");
    }
    score.find(".why").remove();
    if (remark) {
      $("<div class='why small text-muted' dir='auto'/>").text(remark)
        .css({"width": "18em", "margin": "auto", "overflow-wrap": "anywhere"}).appendTo(score);
    }
  });
});

// Formgrader itself would go on showing "Saving...", and then the date that it did not save.
$(document).ajaxError(function (event, response) {
  if (response.responseJSON && response.responseJSON.refusal) {
    $(".modal").modal("hide");
    createLogModal("error-modal", "Not saved", response.responseJSON.refusal)
      .on("hidden.bs.modal", function () { location.reload(); });
  }
});
