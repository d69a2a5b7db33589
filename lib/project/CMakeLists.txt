warrant_module(project USES support logic links sim render signals trade status interchange report
  LIBRARIES pugixml::pugixml)
warrant_embed(warrant_project ${PROJECT_SOURCE_DIR}/share/warrant.schema.json
  starter/needs.csv starter/requirements.fretish starter/tank.model starter/warrant.json)
