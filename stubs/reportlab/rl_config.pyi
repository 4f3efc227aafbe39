useA85: bool
shapeChecking: bool
