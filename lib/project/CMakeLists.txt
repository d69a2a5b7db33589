warrant_module(project USES support logic links sim signals status interchange LIBRARIES pugixml::pugixml TBB::tbb)
warrant_embed(warrant_project ${PROJECT_SOURCE_DIR}/share/warrant.schema.json
  starter/needs.csv starter/requirements.fretish starter/tank.model starter/warrant.json)
